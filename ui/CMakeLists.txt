# VTK's own CMake package wants every module, and the FFmpeg one cannot be installed beside OpenCV 5.
set(vtkVersion 9.7)
find_path(VTK_INCLUDE_DIR vtkVersion.h PATH_SUFFIXES vtk-${vtkVersion} REQUIRED)
add_library(vtk INTERFACE IMPORTED)
target_include_directories(vtk INTERFACE ${VTK_INCLUDE_DIR})
target_link_libraries(vtk INTERFACE Qt6::OpenGLWidgets)
foreach(module CommonCore CommonDataModel CommonExecutionModel CommonMath FiltersCore FiltersSources GUISupportQt
               InteractionStyle RenderingCore RenderingLabel RenderingOpenGL2 RenderingUI sys)
  find_library(VTK_${module}_LIBRARY vtk${module}-${vtkVersion} REQUIRED)
  target_link_libraries(vtk INTERFACE ${VTK_${module}_LIBRARY})
endforeach()

radask_precompile(ui "Qt6::Widgets;opencv_core" <opencv2/core.hpp> <QApplication> <QBoxLayout> <QDialog> <QDir>
                  <QFutureWatcher> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTimer> <QToolButton>)

radask_library(radask_ui)
set_target_properties(radask_ui PROPERTIES AUTOMOC ON)
target_link_libraries(radask_ui PUBLIC radask_app Qt6::Concurrent Qt6::Widgets PRIVATE radask_export radask_pacs radask_upkeep vtk)

set(resourceRoot ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resourceRoot}/icons/* ${resourceRoot}/theme/*)
qt_add_resources(radask_ui theme PREFIX / BASE ${resourceRoot} FILES ${resources})

add_executable(radask-desktop main.cpp)
target_link_libraries(radask-desktop PRIVATE radask_ui radask_cli)
add_dependencies(radask-desktop radask) # its worker

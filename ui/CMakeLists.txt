find_package(VTK 9.3 REQUIRED COMPONENTS GUISupportQt RenderingOpenGL2)

# The welcome page offers sample images from the pydicom package.
file(GLOB pydicomFolders ${CMAKE_PREFIX_PATH}/lib/python3*/site-packages/pydicom)
find_path(RADASK_SAMPLES examples_overlay.dcm PATHS ${pydicomFolders} PATH_SUFFIXES data/test_files REQUIRED)

radask_library(radask_ui)
set_target_properties(radask_ui PROPERTIES AUTOMOC ON)
target_link_libraries(radask_ui PUBLIC radask_app Qt6::Concurrent Qt6::Widgets PRIVATE radask_export radask_pacs radask_upkeep ${VTK_LIBRARIES})
target_compile_definitions(radask_ui PUBLIC RADASK_SAMPLES="${RADASK_SAMPLES}")
vtk_module_autoinit(TARGETS radask_ui MODULES ${VTK_LIBRARIES})

set(resourceRoot ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resourceRoot}/icons/* ${resourceRoot}/theme/*)
qt_add_resources(radask_ui theme PREFIX / BASE ${resourceRoot} FILES ${resources})

add_executable(radask-desktop main.cpp)
target_link_libraries(radask-desktop PRIVATE radask_ui radask_cli)
add_dependencies(radask-desktop radask) # its worker

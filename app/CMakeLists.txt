find_package(CLI11 2.7 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

radask_precompile(app "Qt6::Core;opencv_core" <opencv2/core.hpp> <QCoreApplication> <QDateTime> <QDir> <QFuture>
                  <QRegularExpression> <QVariant>)

add_subdirectory(archives)
add_subdirectory(imaging)
add_subdirectory(studies)
add_subdirectory(tables)
add_subdirectory(workspace)

radask_library(radask_app asking datasets evaluation jobs models privacy review search)
target_sources(radask_app PRIVATE about.cpp)
set_target_properties(radask_app PROPERTIES AUTOMOC ON)
target_link_libraries(
  radask_app
  PUBLIC radask_imaging radask_studies radask_training radask_workspace nlohmann_json::nlohmann_json
  PRIVATE radask_archives radask_tables DCMTK::dcmdata opencv_imgcodecs OpenSSL::Crypto Qt6::Concurrent Qt6::Network)
target_compile_definitions(radask_app PUBLIC RADASK_VERSION="${PROJECT_VERSION}")

add_subdirectory(export)
add_subdirectory(pacs)
add_subdirectory(upkeep)

radask_library(radask_cli cli)
target_link_libraries(radask_cli PUBLIC radask_app CLI11::CLI11 nlohmann_json::nlohmann_json)
target_link_libraries(radask_cli PRIVATE radask_export radask_pacs radask_upkeep Qt6::Concurrent)
target_compile_definitions(radask_cli PUBLIC CLI11_COMPILE)

add_executable(radask cli/main.cpp)
target_link_libraries(radask PRIVATE radask_cli Qt6::Gui)

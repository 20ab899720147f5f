find_package(CLI11 2.7 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

add_subdirectory(archives)
add_subdirectory(imaging)
add_subdirectory(studies)
add_subdirectory(tables)
add_subdirectory(workspace)

radask_library(radask_app asking datasets evaluation jobs models privacy review search)
set_target_properties(radask_app PROPERTIES AUTOMOC ON)
target_link_libraries(
  radask_app
  PUBLIC radask_imaging radask_studies radask_training radask_workspace nlohmann_json::nlohmann_json
  PRIVATE radask_archives radask_tables opencv_imgcodecs OpenSSL::Crypto Qt6::Concurrent Qt6::Network)
target_compile_definitions(radask_app PUBLIC RADASK_VERSION="${PROJECT_VERSION}")
set_source_files_properties(models/resources.cpp PROPERTIES COMPILE_DEFINITIONS
                                                            RADASK_RESOURCES="${PROJECT_SOURCE_DIR}/resources")
set_source_files_properties(jobs/worker.cpp PROPERTIES COMPILE_DEFINITIONS
                                                       RADASK_WORKER_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/radask")

add_subdirectory(export)
add_subdirectory(pacs)
add_subdirectory(upkeep)

radask_library(radask_cli cli)
target_link_libraries(radask_cli PUBLIC radask_app CLI11::CLI11 nlohmann_json::nlohmann_json)
target_link_libraries(radask_cli PRIVATE radask_export radask_pacs radask_upkeep Qt6::Concurrent)
target_compile_definitions(radask_cli PUBLIC CLI11_COMPILE)

add_executable(radask cli/main.cpp)
target_link_libraries(radask PRIVATE radask_cli Qt6::Gui)

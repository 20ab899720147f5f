find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(archives)
add_subdirectory(imaging)
add_subdirectory(studies)
add_subdirectory(tables)
add_subdirectory(workspace)

radask_library(radask_app asking)
set_target_properties(radask_app PROPERTIES AUTOMOC ON)
target_link_libraries(radask_app PUBLIC radask_imaging radask_studies radask_workspace)

radask_library(radask_cli cli)
target_link_libraries(radask_cli PUBLIC radask_app CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(radask_cli PUBLIC CLI11_COMPILE RADASK_VERSION="${PROJECT_VERSION}")

add_executable(radask cli/main.cpp)
target_link_libraries(radask PRIVATE radask_cli)

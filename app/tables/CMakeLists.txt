radask_library(radask_tables)
target_link_libraries(radask_tables PUBLIC Qt6::Core PRIVATE radask_archives nlohmann_json::nlohmann_json)

radask_library(radask_workspace)
target_link_libraries(radask_workspace PUBLIC Qt6::Sql)

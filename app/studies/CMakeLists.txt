radask_library(radask_studies)
target_link_libraries(radask_studies
  PUBLIC radask_imaging radask_workspace
  PRIVATE radask_archives radask_tables Qt6::Concurrent)

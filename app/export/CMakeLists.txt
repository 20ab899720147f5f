radask_library(radask_export)
target_link_libraries(radask_export PUBLIC radask_app Qt6::Gui PRIVATE radask_tables DCMTK::dcmdata)

find_package(LibArchive REQUIRED)

radask_library(radask_archives)
target_link_libraries(radask_archives PUBLIC Qt6::Core PRIVATE LibArchive::LibArchive)

find_program(DCMQRSCP dcmqrscp REQUIRED)
cmake_path(GET DCMQRSCP PARENT_PATH tools)

add_library(radask_local_pacs STATIC local_pacs.cpp relay.cpp)
target_link_libraries(radask_local_pacs PUBLIC radask_pacs radask_synthetic_dicom Qt6::Network)
target_compile_definitions(radask_local_pacs PRIVATE RADASK_TOOLS="${tools}")

radask_test(pacs_test SOURCES pacs_test.cpp LIBRARIES radask_local_pacs Qt6::Test rapidcheck)
target_compile_definitions(pacs_test PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
add_dependencies(pacs_test radask)

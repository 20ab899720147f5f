find_package(LibArchive REQUIRED)

foreach(test backup_test forgetting_test)
  radask_test(${test} SOURCES ${test}.cpp
              LIBRARIES radask_upkeep radask_synthetic_dicom radask_tiny_model LibArchive::LibArchive Qt6::Test)
  target_compile_definitions(${test} PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
  add_dependencies(${test} radask)
endforeach()

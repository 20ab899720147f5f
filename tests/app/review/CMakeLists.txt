foreach(name analysis sets_and_queues verdict_tables)
  radask_test(${name}_test SOURCES ${name}_test.cpp
    LIBRARIES radask_app radask_synthetic_dicom radask_tiny_model Qt6::Test rapidcheck)
endforeach()

find_package(LibArchive REQUIRED)

foreach(test library_test slices_test)
  radask_test(${test} SOURCES ${test}.cpp
    LIBRARIES radask_studies radask_synthetic_dicom LibArchive::LibArchive Qt6::Concurrent Qt6::Test rapidcheck)
endforeach()

add_executable(studies_bench ${PROJECT_SOURCE_DIR}/tests/bench/studies_bench.cpp)
target_link_libraries(studies_bench PRIVATE radask_studies radask_synthetic_dicom opencv_imgcodecs)

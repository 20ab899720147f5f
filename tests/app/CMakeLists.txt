foreach(source asking/asking_test datasets/classes_test datasets/datasets_test models/models_test cli/commands_test
               cli/experiments_test)
  cmake_path(GET source FILENAME name)
  radask_test(${name} SOURCES ${source}.cpp LIBRARIES radask_app radask_tiny_model Qt6::Network Qt6::Test rapidcheck)
endforeach()
foreach(name commands_test experiments_test)
  target_compile_definitions(${name} PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
  add_dependencies(${name} radask)
endforeach()
target_link_libraries(commands_test PRIVATE radask_synthetic_dicom)

radask_test(jobs_test SOURCES jobs/jobs_test.cpp LIBRARIES radask_app radask_tiny_model Qt6::Test)
add_dependencies(jobs_test radask)

find_package(LibArchive REQUIRED)
target_link_libraries(models_test PRIVATE LibArchive::LibArchive)
radask_test(evaluation_test SOURCES evaluation/evaluation_test.cpp LIBRARIES radask_app radask_tiny_model Qt6::Test rapidcheck)
target_compile_definitions(commands_test PRIVATE RADASK_MPIRUN="${MPIEXEC_EXECUTABLE}")

radask_test(upgrade_test SOURCES workspace/upgrade_test.cpp LIBRARIES radask_app Qt6::Test)
radask_test(search_test SOURCES search/search_test.cpp LIBRARIES radask_app radask_synthetic_dicom radask_tiny_model Qt6::Test rapidcheck)
add_executable(search_bench ${PROJECT_SOURCE_DIR}/tests/bench/search_bench.cpp)
target_link_libraries(search_bench PRIVATE radask_app)

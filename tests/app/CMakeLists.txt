foreach(source asking/asking_test datasets/datasets_test models/models_test cli/commands_test)
  cmake_path(GET source FILENAME name)
  radask_test(${name} SOURCES ${source}.cpp LIBRARIES radask_app radask_tiny_model Qt6::Network Qt6::Test rapidcheck)
endforeach()
target_compile_definitions(commands_test PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
target_link_libraries(commands_test PRIVATE radask_synthetic_dicom)
add_dependencies(commands_test radask)

radask_test(jobs_test SOURCES jobs/jobs_test.cpp LIBRARIES radask_app radask_tiny_model Qt6::Test)
add_dependencies(jobs_test radask)

find_package(LibArchive REQUIRED)
target_link_libraries(models_test PRIVATE LibArchive::LibArchive)
radask_test(evaluation_test SOURCES evaluation/evaluation_test.cpp LIBRARIES radask_app radask_tiny_model Qt6::Test rapidcheck)
target_compile_definitions(commands_test PRIVATE RADASK_MPIRUN="${MPIEXEC_EXECUTABLE}")

radask_test(upgrade_test SOURCES workspace/upgrade_test.cpp LIBRARIES radask_app Qt6::Test)

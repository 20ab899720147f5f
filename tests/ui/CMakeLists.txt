find_package(LibArchive REQUIRED)

radask_library(radask_desk support)
target_link_libraries(radask_desk PUBLIC radask_ui radask_synthetic_dicom Qt6::OpenGLWidgets Qt6::Test)

foreach(name asking search studies viewer)
  radask_test(ui_${name}_test SOURCES ${name}_test.cpp LIBRARIES radask_desk radask_tiny_model LibArchive::LibArchive Qt6::Test)
  set_tests_properties(ui_${name}_test PROPERTIES RESOURCE_LOCK display) # a display has one keyboard focus
endforeach()

radask_test(ui_export_test SOURCES export_test.cpp LIBRARIES radask_desk radask_export Qt6::Test)
set_tests_properties(ui_export_test PROPERTIES RESOURCE_LOCK display)

add_executable(window_bench ../bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE radask_desk)
set_target_properties(window_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

foreach(name review review_safety)
  radask_test(ui_${name}_test SOURCES ${name}_test.cpp LIBRARIES radask_desk radask_tiny_model Qt6::Test)
  set_tests_properties(ui_${name}_test PROPERTIES RESOURCE_LOCK display)
endforeach()
target_compile_definitions(ui_review_safety_test PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
add_dependencies(ui_review_safety_test radask)

add_executable(review_bench ../bench/review_bench.cpp)
target_link_libraries(review_bench PRIVATE radask_desk)
set_target_properties(review_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

radask_test(ui_training_test SOURCES training_test.cpp LIBRARIES radask_desk radask_tiny_model Qt6::Test)
set_tests_properties(ui_training_test PROPERTIES RESOURCE_LOCK display)
add_executable(training_bench ../bench/training_bench.cpp)
target_link_libraries(training_bench PRIVATE radask_desk)
set_target_properties(training_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(radask_desk radask) # the window's worker

foreach(name offline pacs upkeep)
  radask_test(ui_${name}_test SOURCES ${name}_test.cpp
              LIBRARIES radask_desk radask_local_pacs radask_tiny_model LibArchive::LibArchive Qt6::Test)
  set_tests_properties(ui_${name}_test PROPERTIES RESOURCE_LOCK display)
endforeach()
target_compile_definitions(ui_offline_test PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")

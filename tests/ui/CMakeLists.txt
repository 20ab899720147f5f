find_package(LibArchive REQUIRED)

radask_library(radask_desk support)
target_link_libraries(radask_desk PUBLIC radask_ui radask_synthetic_dicom Qt6::OpenGLWidgets Qt6::Test)
target_compile_definitions(radask_desk INTERFACE RADASK_PROGRAM="$<TARGET_FILE:radask>")
add_dependencies(radask_desk radask) # the window's worker

foreach(name asking export menus offline pacs review review_safety search studies training upkeep viewer)
  radask_test(ui_${name}_test SOURCES ${name}_test.cpp
              LIBRARIES radask_desk radask_local_pacs radask_tiny_model LibArchive::LibArchive Qt6::Test)
  set_tests_properties(ui_${name}_test PROPERTIES RESOURCE_LOCK display) # a display has one keyboard focus
endforeach()

foreach(name feature_bench review_bench training_bench window_bench)
  add_executable(${name} ../bench/${name}.cpp)
  target_link_libraries(${name} PRIVATE radask_desk)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  radask_reuse_headers(${name})
endforeach()

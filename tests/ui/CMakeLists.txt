find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets)

radask_library(radask_desk support)
target_link_libraries(radask_desk PUBLIC radask_ui Qt6::OpenGLWidgets Qt6::Test)

foreach(name asking)
  radask_test(ui_${name}_test SOURCES ${name}_test.cpp LIBRARIES radask_desk radask_tiny_model Qt6::Test)
  set_tests_properties(ui_${name}_test PROPERTIES RESOURCE_LOCK display) # a display has one keyboard focus
endforeach()

find_package(rapidcheck REQUIRED)

# radask_test(NAME SOURCES FILE... LIBRARIES TARGET...): one test program, run from the source root.
function(radask_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE ${test_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(Qt6::Test IN_LIST test_LIBRARIES)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
  endif()
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_library(radask_tiny_model STATIC support/tiny_model.cpp)
target_link_libraries(radask_tiny_model PUBLIC radask_inference PRIVATE libtorch)

# The engine's tests use GoogleTest, because the engine preset must build where there is no Qt.
find_package(GTest REQUIRED)
file(GLOB engineTests CONFIGURE_DEPENDS inference/*.cpp training/*.cpp)
radask_test(engine_tests SOURCES ${engineTests} LIBRARIES radask_tiny_model radask_training libtorch
            nlohmann_json::nlohmann_json GTest::gmock_main rapidcheck)

if(NOT RADASK_ENGINE_ONLY)
  add_subdirectory(app)
  add_subdirectory(app/imaging)
  add_subdirectory(app/studies)
  add_subdirectory(app/tables)
  add_subdirectory(ui)
endif()

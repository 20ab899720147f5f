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
find_package(rapidcheck QUIET)
if(NOT rapidcheck_FOUND)
  message(WARNING "RapidCheck was not found, so the engine's property tests are left out.")
  list(FILTER engineTests EXCLUDE REGEX "/(checks|parsers|resize)_test")
endif()
radask_test(engine_tests SOURCES ${engineTests} LIBRARIES radask_tiny_model radask_training libtorch
            nlohmann_json::nlohmann_json GTest::gmock_main $<TARGET_NAME_IF_EXISTS:rapidcheck>)

add_executable(engine_bench bench/engine_bench.cpp)
target_link_libraries(engine_bench PRIVATE radask_training)

if(NOT RADASK_ENGINE_ONLY)
  add_subdirectory(app)
  add_subdirectory(app/imaging)
  add_subdirectory(app/review)
  add_subdirectory(app/studies)
  add_subdirectory(app/tables)
  add_subdirectory(ui)
endif()

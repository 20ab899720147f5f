cmake_minimum_required(VERSION 3.25)
project(radask VERSION 0.1.0 LANGUAGES C CXX)

option(RADASK_ENGINE_ONLY "Build inference/ and training/ alone, with no Qt, DCMTK, OpenCV or VTK" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT MSVC)
  # Options structs are filled with designated initialisers that leave the defaults out.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# radask_library(NAME [FOLDER...]): a static library of the sources under the folders, by default this one.
function(radask_library name)
  set(folders ${ARGN})
  if(NOT folders)
    set(folders .)
  endif()
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE sourcePatterns)
  list(TRANSFORM folders APPEND /*.h OUTPUT_VARIABLE headerPatterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${sourcePatterns} ${headerPatterns})
  list(FILTER sources EXCLUDE REGEX /main\\.cpp$)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
add_subdirectory(inference)
add_subdirectory(training)

if(NOT RADASK_ENGINE_ONLY)
  find_package(Qt6 6.8 REQUIRED COMPONENTS Concurrent Core Network Sql Test Widgets)
  add_compile_definitions(QT_NO_KEYWORDS) # Qt's `slots` macro breaks libtorch's headers
  add_subdirectory(app)
  add_subdirectory(ui)
endif()

enable_testing()
add_subdirectory(tests)

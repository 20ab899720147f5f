cmake_minimum_required(VERSION 4.4)
project(radask VERSION 0.1.0 LANGUAGES C CXX)

option(RADASK_ENGINE_ONLY "Build inference/ and training/ alone, with no Qt, DCMTK, OpenCV or VTK" OFF)

# The engine alone is for GPU servers, where GCC 13 is common.
if(NOT RADASK_ENGINE_ONLY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "radask needs GCC 16 or newer, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "./run installs one. Only the engine preset builds with an older GCC.")
endif()

set(CMAKE_CXX_STANDARD 23)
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
  radask_reuse_headers(${name})
endfunction()

# radask_precompile(FOLDER LIBRARY HEADER...): headers that most files under FOLDER and tests/FOLDER include.
# Parsing them once saves a third to a half of the time of building and linting.
function(radask_precompile folder library)
  file(CONFIGURE OUTPUT ${folder}_headers.cpp CONTENT "")
  add_library(${folder}_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${folder}_headers.cpp)
  target_link_libraries(${folder}_headers PRIVATE ${library} nlohmann_json::nlohmann_json)
  target_precompile_headers(${folder}_headers PRIVATE <filesystem> <ranges> <set> <fmt/format.h> <nlohmann/json.hpp> ${ARGN})
endfunction()

function(radask_reuse_headers target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  if(folder MATCHES "^(tests/)?(app|ui)")
    target_precompile_headers(${target} REUSE_FROM ${CMAKE_MATCH_2}_headers)
  else()
    target_precompile_headers(${target} REUSE_FROM inference_headers)
  endif()
endfunction()

find_path(TORCH_INCLUDE_DIR ATen/ATen.h REQUIRED)
# fmt, because GPU servers often have compilers without std::format. PyTorch installs its headers.
find_package(fmt 10 QUIET)
if(fmt_FOUND)
  link_libraries(fmt::fmt)
else()
  include_directories(SYSTEM ${TORCH_INCLUDE_DIR})
  add_compile_definitions(FMT_HEADER_ONLY=1)
endif()
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
add_subdirectory(inference)
add_subdirectory(training)

if(NOT RADASK_ENGINE_ONLY)
  # The minimums of Qt and OpenCV are what libtorch's CUDA builds can be installed with.
  find_package(Qt6 6.11 REQUIRED COMPONENTS Concurrent Core Gui Network OpenGLWidgets Sql Test Widgets)
  find_package(OpenCV REQUIRED COMPONENTS core imgcodecs imgproc)
  if(OpenCV_VERSION VERSION_LESS 4.13) # asking for 4.13 would refuse 5
    message(FATAL_ERROR "radask needs OpenCV 4.13 or newer, and ${OpenCV_DIR} has ${OpenCV_VERSION}.")
  endif()
  find_package(DCMTK 3.7 CONFIG REQUIRED)
  add_compile_definitions(QT_NO_KEYWORDS) # Qt's `slots` macro breaks libtorch's headers
  add_subdirectory(app)
  add_subdirectory(ui)
  add_subdirectory(installer)
endif()

enable_testing()
add_subdirectory(tests)

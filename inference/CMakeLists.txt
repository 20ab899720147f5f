# libtorch's own CMake package wants nvcc for a CUDA build. Linking its libraries needs only the libraries.
add_library(libtorch INTERFACE IMPORTED)
target_include_directories(libtorch INTERFACE ${TORCH_INCLUDE_DIR})
foreach(name torch torch_cpu c10)
  find_library(TORCH_${name}_LIBRARY ${name} REQUIRED)
endforeach()
# No symbol of `torch` is used, but loading it is what registers the CUDA kernels.
target_link_libraries(
  libtorch INTERFACE "$<$<PLATFORM_ID:Linux>:-Wl,--no-as-needed>" ${TORCH_torch_LIBRARY}
                     ${TORCH_torch_cpu_LIBRARY} ${TORCH_c10_LIBRARY} OpenMP::OpenMP_CXX)
set_target_properties(libtorch PROPERTIES IMPORTED_GLOBAL ON)

find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(dnnl 3 CONFIG QUIET)
if(NOT dnnl_FOUND AND NOT RADASK_ENGINE_ONLY)
  message(FATAL_ERROR "oneDNN 3 was not found; only the engine preset builds without it.")
endif()

radask_library(radask_inference checks engine explain layers models retrieval text weights)
target_link_libraries(radask_inference PRIVATE libtorch ICU::i18n ICU::uc nlohmann_json::nlohmann_json)
target_sources(radask_inference PRIVATE files.cpp)
# -O2 leaves the scan's loop scalar.
set_source_files_properties(retrieval/vector_scan.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3>")
if(dnnl_FOUND)
  target_sources(radask_inference PRIVATE kernels/onednn.cpp)
  target_link_libraries(radask_inference PRIVATE DNNL::dnnl)
else()
  target_sources(radask_inference PRIVATE kernels/none.cpp)
endif()

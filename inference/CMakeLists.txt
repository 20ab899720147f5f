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
# Only the engine preset builds without the CPU kernels.
if(RADASK_ENGINE_ONLY)
  set(need QUIET)
else()
  set(need REQUIRED)
endif()
find_package(dnnl 3 CONFIG ${need} GLOBAL)
find_package(hwy 1.4 CONFIG ${need} GLOBAL)

radask_precompile(inference libtorch <ATen/core/Tensor.h>)
radask_library(radask_inference checks engine explain layers models retrieval text weights)
target_link_libraries(radask_inference PRIVATE libtorch ICU::i18n ICU::uc nlohmann_json::nlohmann_json)
target_sources(radask_inference PRIVATE files.cpp)
# -O2 leaves the scan's loop scalar.
set_source_files_properties(retrieval/vector_scan.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3>")
if(dnnl_FOUND AND hwy_FOUND)
  file(GLOB simdSources CONFIGURE_DEPENDS kernels/simd/*)
  target_sources(radask_inference PRIVATE kernels/amx.cpp ${simdSources})
  target_link_libraries(radask_inference PRIVATE DNNL::dnnl hwy::hwy)
  # These would add compile time and no speed; the kernels also need vectors of a fixed length, above one.
  # AVX3_SPR must stay: it is the only target that gives Intel's processors bf16.
  set_source_files_properties(${simdSources} PROPERTIES COMPILE_DEFINITIONS
    "HWY_DISABLED_TARGETS=(HWY_SCALAR|HWY_SSSE3|HWY_SSE4|HWY_AVX10_2|HWY_ALL_SVE)")
else()
  target_sources(radask_inference PRIVATE kernels/none.cpp)
endif()

# CUDA graphs need the runtime's headers, but no CUDA compiler.
cmake_path(GET TORCH_torch_LIBRARY PARENT_PATH torchFolder)
find_library(TORCH_torch_cuda_LIBRARY torch_cuda PATHS ${torchFolder} NO_DEFAULT_PATH)
if(TORCH_torch_cuda_LIBRARY)
  find_library(TORCH_c10_cuda_LIBRARY c10_cuda PATHS ${torchFolder} NO_DEFAULT_PATH REQUIRED)
  find_path(CUDA_INCLUDE_DIR cuda_runtime_api.h PATHS /usr/local/cuda ENV CUDA_HOME
            PATH_SUFFIXES include targets/x86_64-linux/include REQUIRED)
  target_sources(radask_inference PRIVATE kernels/cuda.cpp)
  target_include_directories(radask_inference SYSTEM PRIVATE ${CUDA_INCLUDE_DIR})
  target_link_libraries(radask_inference PRIVATE ${TORCH_torch_cuda_LIBRARY} ${TORCH_c10_cuda_LIBRARY})
else()
  target_sources(radask_inference PRIVATE kernels/no_cuda.cpp)
endif()

find_package(OpenJPEG 2.5 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

radask_library(radask_imaging)
target_link_libraries(radask_imaging
  PUBLIC Qt6::Core opencv_core opencv_imgproc
  PRIVATE DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls opencv_imgcodecs openjp2 OpenSSL::Crypto)
# -O2 leaves the per-pixel loops scalar.
set_source_files_properties(grey_scale.cpp dicom/stored_values.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3;-fno-trapping-math>")

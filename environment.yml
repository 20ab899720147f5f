name: radask
channels: [conda-forge, nodefaults]
dependencies:
  - libtorch=2.14.1=cpu_mkl*  # installer/setup.sh takes a CUDA build where it finds an NVIDIA driver
  - onednn=3.13
  - libhwy=1.4
  - openmpi=5
  - fmt
  - icu
  - nlohmann_json=3.12
  - qt6-main=6.12
  - vtk-base=9.7  # vtk adds FFmpeg, in a version that conflicts with OpenCV's
  - dcmtk=3.7.0
  - libxml2-devel  # required by DCMTK's CMake package
  - openjpeg=2.5
  - libopencv=5.0
  - cli11
  - libarchive
  - openssl
  - zlib
  - pydicom=3  # for its sample images
  # Tools
  - gxx_linux-64=16
  - cmake=4.4
  - ninja
  - mold
  - ccache
  - clang-tools=22
  - clang-22  # the compiler headers that clang-tidy reads
  - gtest
  - rapidcheck

name: radask
channels: [conda-forge, nodefaults]
dependencies:
  - libtorch=2.10.0=cpu_mkl*  # ./run takes the cuda129 build where it finds an NVIDIA driver
  - onednn=3.13
  - openmpi=5
  - fmt
  - icu
  - nlohmann_json=3.12
  - qt6-main=6.11
  - vtk=9.6.1  # the Qt widget needs CMake targets that vtk-base lacks
  - dcmtk=3.7.0
  - libxml2-devel  # required by DCMTK's CMake package
  - openjpeg=2.5
  - libopencv=4.13.0=headless*
  - cli11
  - libarchive
  - openssl
  - zlib
  - pydicom=3  # for its sample images
  # Tools
  - gxx_linux-64=15
  - cmake
  - ninja
  - mold
  - ccache
  - clang-tools=22
  - clang-22  # the compiler headers that clang-tidy reads
  - gtest
  - rapidcheck

find_package(OpenCV REQUIRED COMPONENTS core imgcodecs imgproc)

radask_library(radask_imaging)
target_link_libraries(radask_imaging PUBLIC Qt6::Core opencv_core opencv_imgproc PRIVATE opencv_imgcodecs)

add_library(radask_synthetic_dicom STATIC synthetic_dicom.cpp)
target_link_libraries(radask_synthetic_dicom
  PUBLIC radask_imaging PRIVATE DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls)

foreach(test dicom_test raster_test reference_images_test rendering_test)
  radask_test(${test} SOURCES ${test}.cpp LIBRARIES radask_synthetic_dicom opencv_imgcodecs Qt6::Test rapidcheck)
endforeach()

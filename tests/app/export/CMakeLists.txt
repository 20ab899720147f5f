foreach(name redactor bundle dicom_export export_commands)
  radask_test(${name}_test SOURCES ${name}_test.cpp
    LIBRARIES radask_export radask_synthetic_dicom radask_tiny_model Qt6::Test rapidcheck)
  set_property(TEST ${name}_test APPEND PROPERTY ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endforeach()
target_link_libraries(dicom_export_test PRIVATE DCMTK::dcmdata)
target_compile_definitions(export_commands_test PRIVATE RADASK_PROGRAM="$<TARGET_FILE:radask>")
add_dependencies(export_commands_test radask)

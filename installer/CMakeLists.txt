# The programs find their data in ../share/radask. In the build tree that is made of links.
function(radask_share folder source)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/radask/${folder})
  foreach(name IN LISTS ARGN)
    file(CREATE_LINK ${source}/${name} ${PROJECT_BINARY_DIR}/share/radask/${folder}/${name} SYMBOLIC)
    if(IS_DIRECTORY ${source}/${name})
      install(DIRECTORY ${source}/${name} DESTINATION ${home}/share/radask/${folder} COMPONENT program)
    else()
      install(FILES ${source}/${name} DESTINATION ${home}/share/radask/${folder} COMPONENT program)
    endif()
  endforeach()
endfunction()

# Everything goes into one folder, which can be moved, so that its libraries shadow nobody else's.
set(home lib/radask)

file(GLOB pydicomFolders ${CMAKE_PREFIX_PATH}/lib/python3*/site-packages/pydicom)
find_path(RADASK_SAMPLES examples_overlay.dcm PATHS ${pydicomFolders} PATH_SUFFIXES data/test_files REQUIRED)
radask_share(. ${PROJECT_SOURCE_DIR}/resources dicom presets starter)
radask_share(manual ${PROJECT_SOURCE_DIR} README.md CHANGELOG.md LICENSE docs)
radask_share(samples ${RADASK_SAMPLES} CT_small.dcm J2K_pixelrep_mismatch.dcm examples_overlay.dcm examples_ybr_color.dcm)

set_target_properties(radask radask-desktop PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS radask radask-desktop DESTINATION ${home}/libexec COMPONENT program)
install(FILES files/qt.conf DESTINATION ${home}/libexec COMPONENT program)
install(FILES files/fonts.conf ${PROJECT_SOURCE_DIR}/resources/icons/radask.svg DESTINATION ${home}/share/radask
        COMPONENT program)
install(PROGRAMS files/install files/uninstall DESTINATION ${home} COMPONENT program)
foreach(program radask radask-desktop)
  install(PROGRAMS files/launch RENAME ${program} DESTINATION ${home}/bin COMPONENT program)
endforeach()

find_package(Python 3.12 REQUIRED)
install(CODE "execute_process(COMMAND [[${Python_EXECUTABLE}]] [[${CMAKE_CURRENT_SOURCE_DIR}/bundle.py]]
                [[${CMAKE_PREFIX_PATH}]] \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${home}\"
                [[$<TARGET_FILE:radask>]] [[$<TARGET_FILE:radask-desktop>]] COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT program)
install(CODE "if(NOT DEFINED ENV{DESTDIR})
                execute_process(COMMAND \"\${CMAKE_INSTALL_PREFIX}/${home}/install\" \"\${CMAKE_INSTALL_PREFIX}\"
                                COMMAND_ERROR_IS_FATAL ANY)
              endif()"
        COMPONENT desktop)

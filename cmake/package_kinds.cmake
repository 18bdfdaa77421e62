# CPack reads this once for each kind of package. In the archive, the home is the top folder.

if(CPACK_GENERATOR STREQUAL DEB)
    set(CPACK_PACKAGING_INSTALL_PREFIX /usr/lib/jvm/lungo-17)
    set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_size.cmake)
endif()

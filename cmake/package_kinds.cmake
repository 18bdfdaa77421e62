# CPack reads this once for each kind of package. In the archive, the home is the top folder.
# With CPACK_LUNGO_JDK the home is for that JDK, and the package has the release in its name.

set(release 17)
if(CPACK_LUNGO_JDK)
    file(STRINGS ${CPACK_LUNGO_JDK}/release version REGEX "^JAVA_VERSION=")
    string(REGEX MATCH "[0-9]+" release "${version}")
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package_jdk.cmake)
endif()

if(NOT release EQUAL 17)
    set(CPACK_PACKAGE_NAME lungo-${release})
    set(CPACK_PACKAGE_FILE_NAME lungo-${release}-${CPACK_PACKAGE_VERSION}-linux-x86_64)
    string(REPLACE 17 ${release} CPACK_PACKAGE_DESCRIPTION_SUMMARY "${CPACK_PACKAGE_DESCRIPTION_SUMMARY}")
    # Debian 12 has no such JDK, so the package needs whichever one installed it, if any did.
    execute_process(COMMAND dpkg-query --search ${CPACK_LUNGO_JDK}/lib/modules OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX REPLACE ":.*" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${owner}")
    string(REPLACE "openjdk-17-jdk-headless, " "" CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CPACK_DEBIAN_PACKAGE_RECOMMENDS}")
endif()

if(CPACK_GENERATOR STREQUAL DEB)
    set(CPACK_PACKAGING_INSTALL_PREFIX /usr/lib/jvm/lungo-${release})
    set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_size.cmake)
endif()

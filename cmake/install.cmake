# `cmake --install` and CPack. The prefix is the home itself, and nothing is put outside it.

# CMake's own default, /usr/local, would put bin/java before the system's on the PATH.
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set(CMAKE_INSTALL_PREFIX /opt/lungo CACHE PATH "The installed home" FORCE)
endif()

# The links come first: link-jdk refuses a prefix that holds something else, such as /usr or a JDK.
install(CODE "
    set(home \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    execute_process(COMMAND \"${LUNGO_HOME}/lib/link-jdk\" \"\${home}\" \"${LUNGO_JDK}\" COMMAND_ERROR_IS_FATAL ANY)")
install(PROGRAMS cmake/link-jdk DESTINATION lib)
install(FILES launcher/jvm.cfg vm/code/lungo-gdb.py DESTINATION lib)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)

set(binaries bin/java bin/lungo-opt lib/client/libjvm.so lib/server/libjvm.so)
install(TARGETS client DESTINATION lib/client)
install(TARGETS server DESTINATION lib/server)
if(TARGET lungo-llvm)
    install(TARGETS lungo-llvm DESTINATION lib/server)
    list(APPEND binaries lib/server/liblungo-llvm.so)
endif()

install(DIRECTORY ${plugin_kit} ${LUNGO_HOME}/lib/pkgconfig DESTINATION lib)
list(APPEND binaries lib/plugin-kit/liblungo-ir.a)

install(TARGETS java lungo-opt DESTINATION bin)
# The symbols stay, since crash reports and profiles name the VM's functions by them.
list(JOIN binaries " " binaries)
install(CODE "execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-debug ${binaries} WORKING_DIRECTORY \"\${home}\"
                              COMMAND_ERROR_IS_FATAL ANY)")
foreach(tool ${tools})
    install(CODE "file(CREATE_LINK \"\${home}/bin/java\" \"\${home}/bin/${tool}\")")
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME lungo)
set(CPACK_PACKAGE_FILE_NAME lungo-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_CONTACT "The Lungo project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Java virtual machine for the OpenJDK 17 class library")
set(CPACK_PACKAGE_DESCRIPTION
    "Lungo interprets Java programs and compiles their hot methods with LLVM.
Its home can serve as JAVA_HOME. It does not change the default java.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_SOURCE_DIR}/cmake/package_kinds.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No version: the home follows the JDK's updates.
set(CPACK_DEBIAN_PACKAGE_DEPENDS openjdk-17-jre-headless)
# The JDK has include/ and jmods/, and Python runs the programs of scripts.cmake.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-17-jdk-headless, python3 (>= 3.11)")
include(CPack)

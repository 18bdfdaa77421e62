# The JDK-shaped home: our launcher and jvm.cfg, and links to the installed class library.

file(MAKE_DIRECTORY ${LUNGO_HOME}/bin ${LUNGO_HOME}/lib)
configure_file(launcher/jvm.cfg ${LUNGO_HOME}/lib/jvm.cfg COPYONLY)
configure_file(vm/code/lungo-gdb.py ${LUNGO_HOME}/lib/lungo-gdb.py COPYONLY)
configure_file(cmake/link-jdk ${LUNGO_HOME}/lib/link-jdk COPYONLY)
execute_process(COMMAND ${LUNGO_HOME}/lib/link-jdk ${LUNGO_HOME} ${LUNGO_JDK} COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS ${LUNGO_JDK}/release jdk_version REGEX "^JAVA_VERSION=")
if(NOT jdk_version MATCHES "=\"17[^0-9]")
    message(FATAL_ERROR "LUNGO_JDK must be a JDK 17, and has ${jdk_version}. LUNGO_JDK21 and LUNGO_JDK25 name the others.")
endif()

file(GLOB launcher_sources CONFIGURE_DEPENDS launcher/*.c)
list(REMOVE_ITEM launcher_sources ${CMAKE_SOURCE_DIR}/launcher/main.c)
add_library(launcher OBJECT ${launcher_sources} vm/options/option_table.c vm/options/option_text.c
            vm/support/jdk_release.c)
add_executable(java launcher/main.c)
target_link_libraries(java PRIVATE launcher)
set_target_properties(java PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${LUNGO_HOME}/bin)

# Hard links, because the launcher follows symbolic ones before it looks at its name.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS launcher/tools.c)
file(STRINGS launcher/tools.c tool_rows REGEX "^    {\"")
foreach(row ${tool_rows})
    string(REGEX MATCH "[a-z]+" tool "${row}")
    list(APPEND tools ${tool})
    add_custom_command(TARGET java POST_BUILD COMMAND ln -f java ${tool} WORKING_DIRECTORY ${LUNGO_HOME}/bin)
endforeach()

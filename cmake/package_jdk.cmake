# CPack runs this before it packs a home that is for another JDK than the build's.

set(home ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
execute_process(COMMAND ${home}/lib/link-jdk ${home} ${CPACK_LUNGO_JDK} COMMAND_ERROR_IS_FATAL ANY)

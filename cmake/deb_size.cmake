# Corrects the .deb's Installed-Size, in which CPack counts the JDK's files that the home only links to.

set(tree ${CPACK_TOPLEVEL_DIRECTORY}/resized)
execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${tree} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND du -sk ${tree}/usr OUTPUT_VARIABLE usage COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" kilobytes "${usage}")

file(READ ${tree}/DEBIAN/control control)
string(REGEX REPLACE "Installed-Size: [0-9]+" "Installed-Size: ${kilobytes}" control "${control}")
file(WRITE ${tree}/DEBIAN/control "${control}")
execute_process(COMMAND dpkg-deb --root-owner-group --build ${tree} ${CPACK_PACKAGE_FILES}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

# The JDK-shaped home: our launcher and jvm.cfg, and links to the installed class library.

file(MAKE_DIRECTORY ${LUNGO_HOME}/bin ${LUNGO_HOME}/lib)
configure_file(launcher/jvm.cfg ${LUNGO_HOME}/lib/jvm.cfg COPYONLY)

# Left out: HotSpot, what serves only HotSpot, and what starts a stock launcher.
file(GLOB linked_files RELATIVE ${LUNGO_JDK} ${LUNGO_JDK}/lib/*)
list(FILTER linked_files EXCLUDE REGEX
     "^lib/(server|client|zero|dcevm|jvm\\.cfg.*|classlist|jexec|jar\\.binfmt|lib(saproc|jsvml|jsig)\\.so)$")
foreach(file conf include jmods legal release ${linked_files})
    if(EXISTS ${LUNGO_JDK}/${file})
        file(CREATE_LINK ${LUNGO_JDK}/${file} ${LUNGO_HOME}/${file} SYMBOLIC)
    endif()
endforeach()

# A home for each later release whose JDK is named. The programs are the same, since they serve every release.

foreach(release 21 25)
    set(LUNGO_JDK${release} "" CACHE PATH "The JDK of the home jdk${release}")
    if(NOT LUNGO_JDK${release})
        continue()
    endif()
    set(home ${CMAKE_BINARY_DIR}/jdk${release})
    add_custom_command(OUTPUT ${home}.stamp
        DEPENDS cmake/copy-home cmake/link-jdk java client server lungo-opt $<TARGET_NAME_IF_EXISTS:lungo-llvm>
        COMMAND ${CMAKE_SOURCE_DIR}/cmake/copy-home ${LUNGO_HOME} ${home} ${LUNGO_JDK${release}}
        COMMAND ${CMAKE_COMMAND} -E touch ${home}.stamp VERBATIM)
    add_custom_target(home${release} ALL DEPENDS ${home}.stamp)
endforeach()

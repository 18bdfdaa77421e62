# The tests of each later release that has a home: the programs in tests/later/, which its own javac compiles, and
# a part of those in tests/java/. They are named jdk21/MODE/... and jdk25/MODE/...

set(shared_programs "^java/(stack|thread|invoke|reflect)/")

function(add_later_case release mode name label source classes)
    add_test(NAME jdk${release}/${mode}/${name} COMMAND ${CMAKE_SOURCE_DIR}/tests/run_case.py
             --java ${CMAKE_BINARY_DIR}/jdk${release}/bin/java "--java-options=${${mode}_options} --enable-preview"
             program ${source} ${tests_output}/${classes} ${tests_output}/native)
    set_tests_properties(jdk${release}/${mode}/${name} PROPERTIES LABELS ${label})
endfunction()

# Leaves out the files whose `// since:` or `// until:` line excludes the release.
function(sources_for release folder result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/${folder}/*.java)
    foreach(source ${sources})
        file(STRINGS ${source} bound REGEX "^// (since|until): " LIMIT_COUNT 1)
        string(REGEX MATCH "[0-9]+" limit "${bound}")
        if((bound MATCHES since AND release LESS limit) OR (bound MATCHES until AND release GREATER limit))
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(add_later_tests release)
    set(check ${CMAKE_SOURCE_DIR}/tests/java/Check.java)
    sources_for(${release} later own)
    add_test_files(later${release} DEPENDS ${check} ${own}
        COMMAND ${LUNGO_JDK${release}}/bin/javac -J-XX:TieredStopAtLevel=1 -d . -nowarn --enable-preview
                -source ${release} --add-modules jdk.incubator.vector
                --add-exports java.base/jdk.internal.vm=ALL-UNNAMED ${check} ${own})
    sources_for(${release} java older)
    foreach(source ${own} ${older})
        program_name(${source} name)
        if(name MATCHES ^later/)
            foreach(mode client server hostile)
                add_later_case(${release} ${mode} ${name} later ${source} later${release})
            endforeach()
        elseif(name MATCHES ${shared_programs})
            add_later_case(${release} server ${name} later ${source} java)
        elseif(name)
            add_later_case(${release} server ${name} stress ${source} java)
        endif()
    endforeach()
endfunction()

foreach(release 21 25)
    if(LUNGO_JDK${release})
        add_later_tests(${release})
    endif()
endforeach()

# The tests of each later release that has a home, named jdk21/... and jdk25/...: the programs in tests/later/, which
# its own javac compiles, and those of 17 with the server VM. All but a short set count as stress.

set(short_set "/server/later/" "/server/java/(invoke|reflect|management)/" "/server/launcher/later-"
    "/archive/same_modules" "/later/imports" "^jdk25/hostile/later/virtual/(PlainContinuations|ScopedValues)")
list(JOIN short_set "|" short_set)

function(add_later_test release name)
    add_test(NAME jdk${release}/${name} COMMAND ${ARGN})
    if(NOT jdk${release}/${name} MATCHES ${short_set})
        set_tests_properties(jdk${release}/${name} PROPERTIES LABELS stress)
    endif()
endfunction()

# The arguments after `options` are those of run_case.py.
function(add_later_case release mode name options)
    add_later_test(${release} ${mode}/${name} ${CMAKE_SOURCE_DIR}/tests/run_case.py --release ${release}
                   --java ${CMAKE_BINARY_DIR}/jdk${release}/bin/java "--java-options=${${mode}_options} ${options}" ${ARGN})
endfunction()

# Leaves out the files whose `// since:` or `// until:` line excludes the release.
function(sources_for release folder result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/${folder}/*.java)
    foreach(source ${sources})
        file(STRINGS ${source} bound REGEX "^// (since|until): " LIMIT_COUNT 1)
        bound_allows("${bound}" ${release} is_allowed)
        if(NOT is_allowed)
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The arguments after `options` are the modes.
function(add_later_programs release folder classes options)
    sources_for(${release} ${folder} sources)
    foreach(source ${sources})
        program_name(${source} name)
        if(NOT name)
            continue()
        endif()
        foreach(mode ${ARGN})
            add_later_case(${release} ${mode} ${name} "${options}"
                           program ${source} ${tests_output}/${classes} ${tests_output}/native)
        endforeach()
    endforeach()
endfunction()

function(add_later_tests release)
    set(check ${CMAKE_SOURCE_DIR}/tests/java/Check.java)
    sources_for(${release} later own)
    add_test_files(later${release} DEPENDS ${check} ${own}
        COMMAND ${LUNGO_JDK${release}}/bin/javac -J-XX:TieredStopAtLevel=1 -d . -nowarn --enable-preview
                -source ${release} --add-modules jdk.incubator.vector
                --add-exports java.base/jdk.internal.vm=ALL-UNNAMED ${check} ${own})
    add_later_programs(${release} later later${release} --enable-preview client server hostile)

    if(release GREATER_EQUAL 25)
        set(with_asm -Xbootclasspath/a:${tests_output}/asm/java.base)
    endif()
    add_later_programs(${release} java java "${with_asm}" server)
    add_later_programs(${release} stress stress "" server)

    launcher_cases_for(${release} names)
    foreach(name ${names})
        add_later_case(${release} server launcher/${name} "" command ${launcher_cases} ${name} ${tests_output}/launcher)
    endforeach()
endfunction()

# JDK 25 has no copy of ASM, with which programs write classes, so they are given that of 17.
if(LUNGO_JDK25)
    add_test_files(asm COMMAND jimage extract --include regex:.*/objectweb/asm/.* ${LUNGO_JDK}/lib/modules)
endif()

foreach(release 21 25)
    if(LUNGO_JDK${release})
        list(APPEND later_releases ${release})
        add_later_tests(${release})
    endif()
endforeach()

# JDK 17 has the Vector API too.
sources_for(17 later/vector vector_sources)
add_test_files(vector DEPENDS ${CMAKE_SOURCE_DIR}/tests/java/Check.java ${vector_sources}
    COMMAND javac -d . -nowarn --add-modules jdk.incubator.vector ${CMAKE_SOURCE_DIR}/tests/java/Check.java ${vector_sources})
foreach(source ${vector_sources})
    program_name(${source} name)
    if(name)
        add_case(${name} java program ${source} ${tests_output}/vector ${tests_output}/native)
    endif()
endforeach()

# The tests, found by their folders. The `tests` target builds what they need; tests/README.md has the formats.

enable_testing()
add_custom_target(tests)
set(tests_output ${CMAKE_BINARY_DIR}/tests)
set(client_options -client)
set(server_options -server)
set(hostile_options "-server -Xbatch -XX:CompileThreshold=50 -XX:DeoptimizeEvery=50 -XX:CollectEvery=200 \
-XX:+VerifyHeap -XX:+VerifyIR")
set(quick_options "-server -Xbatch -XX:TieredStopAtLevel=1 -XX:+VerifyIR")
set(peak_options "-server -XX:-TieredCompilation")
set(one_tier_programs "^(java/compiler|stress)/")
set(hostile_programs "^java/(compiler/|stack/|thread/|unsafe/|heap/(MovesDuringMarking|OldToYoungStores|ReferenceStrengths))")

file(GLOB unit_sources CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source ${unit_sources})
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    if(name MATCHES ^launcher_)
        target_link_libraries(${name} PRIVATE launcher cmocka)
    else()
        target_link_libraries(${name} PRIVATE vm no_compiler cmocka)
    endif()
    target_compile_definitions(${name} PRIVATE LUNGO_HOME="${LUNGO_HOME}" LUNGO_JDK="${LUNGO_JDK}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${tests_output}/unit)
    add_dependencies(tests ${name})
    add_test(NAME unit/${name} COMMAND ${name})
endforeach()

# The test has its own identity.
target_sources(store_test PRIVATE compiler/cache/store.c compiler/cache/store_file.c compiler/cache/store_merge.c
               compiler/cache/store_usage.c)

add_executable(run_ir_test EXCLUDE_FROM_ALL tests/ir/run_ir_test.c vm/support/whole_file.c)
target_link_libraries(run_ir_test PRIVATE lungo-ir)
set_target_properties(run_ir_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${tests_output})
add_dependencies(tests run_ir_test)
file(GLOB_RECURSE ir_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}/tests tests/ir/*.ir)
foreach(file ${ir_tests})
    cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
    add_test(NAME ${name} COMMAND run_ir_test ${CMAKE_SOURCE_DIR}/tests/${file})
endforeach()

# lungo-opt with a builder that asks for more than was recorded.
add_executable(unspeculating-opt EXCLUDE_FROM_ALL tests/opt/unspeculating_builder.c)
target_link_libraries(unspeculating-opt PRIVATE opt)
target_link_options(unspeculating-opt PRIVATE LINKER:--wrap=build_graph)
set_target_properties(unspeculating-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${tests_output})
add_dependencies(tests unspeculating-opt)

file(GLOB native_sources CONFIGURE_DEPENDS tests/native/*.c)
foreach(source ${native_sources})
    cmake_path(GET source STEM name)
    add_library(native_${name} MODULE EXCLUDE_FROM_ALL ${source})
    set_target_properties(native_${name} PROPERTIES OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${tests_output}/native)
    add_dependencies(tests native_${name})
endforeach()

# Runs a command in an empty tests/<folder> of the build, whenever one of its inputs has changed.
function(add_test_files folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMAND;DEPENDS")
    set(directory ${tests_output}/${folder})
    add_custom_command(OUTPUT ${directory}.stamp DEPENDS ${arg_DEPENDS} VERBATIM
        COMMAND rm -rf ${directory}
        COMMAND mkdir -p ${directory}
        COMMAND env -C ${directory} PATH=${LUNGO_JDK}/bin:/usr/bin:/bin LC_ALL=C.UTF-8 ${arg_COMMAND}
        COMMAND touch ${directory}.stamp)
    add_custom_target(test_files_${folder} DEPENDS ${directory}.stamp)
    add_dependencies(tests test_files_${folder})
endfunction()

# Adds <mode>/<name> for each mode. The arguments after `label` are those of run_case.py.
function(add_case name label)
    set(modes client server)
    if(name MATCHES ${hostile_programs})
        list(APPEND modes hostile)
    endif()
    if(name MATCHES ${one_tier_programs})
        list(APPEND modes quick peak)
    endif()
    foreach(mode ${modes})
        add_test(NAME ${mode}/${name} COMMAND ${CMAKE_SOURCE_DIR}/tests/run_case.py
                 --java ${LUNGO_HOME}/bin/java --java-options=${${mode}_options} ${ARGN})
        set_tests_properties(${mode}/${name} PROPERTIES LABELS ${label})
    endforeach()
endfunction()

# Whether a text such as "since 21" or "// until: 21" allows the release. Any other text does.
function(bound_allows bound release result)
    set(${result} TRUE PARENT_SCOPE)
    if(bound MATCHES " (since|until):? ([0-9]+)$")
        if((CMAKE_MATCH_1 STREQUAL since AND release LESS CMAKE_MATCH_2) OR
           (CMAKE_MATCH_1 STREQUAL until AND release GREATER CMAKE_MATCH_2))
            set(${result} FALSE PARENT_SCOPE)
        endif()
    endif()
endfunction()

# The name of a source's case, or nothing for a helper.
function(program_name source result)
    file(STRINGS ${source} main REGEX "void main[(]")
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${CMAKE_SOURCE_DIR}/tests OUTPUT_VARIABLE name)
    cmake_path(REMOVE_EXTENSION name)
    if(NOT main)
        set(name "")
    endif()
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# Compiles the programs under tests/<folder> together, and adds each as a case.
function(add_programs folder)
    set(check ${CMAKE_SOURCE_DIR}/tests/java/Check.java)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/${folder}/*.java)
    list(REMOVE_ITEM sources ${check})
    add_test_files(${folder} DEPENDS ${check} ${sources}
        COMMAND javac -d . -nowarn -XDignore.symbol.file
                --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
                --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED ${check} ${sources})
    foreach(source ${sources})
        program_name(${source} name)
        if(name)
            add_case(${name} ${folder} program ${source} ${tests_output}/${folder} ${tests_output}/native)
        endif()
    endforeach()
endfunction()

add_programs(java)
add_programs(stress)

file(GLOB cache_programs CONFIGURE_DEPENDS tests/cache/*.java)
add_test_files(cache DEPENDS ${cache_programs} COMMAND javac -d . ${cache_programs})

set(launcher_cases ${CMAKE_SOURCE_DIR}/tests/launcher/cases.txt)
set(launcher_fixtures ${CMAKE_SOURCE_DIR}/tests/launcher/fixtures.sh)
add_test_files(launcher DEPENDS ${launcher_fixtures} COMMAND ${launcher_fixtures})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${launcher_cases})

function(launcher_cases_for release result)
    file(READ ${launcher_cases} text)
    string(REGEX MATCHALL "\n[a-zA-Z0-9-]+( +(since|until) [0-9]+)?" heads "${text}")
    foreach(head ${heads})
        bound_allows("${head}" ${release} is_allowed)
        if(is_allowed)
            string(REGEX MATCH "[a-zA-Z0-9-]+" name "${head}")
            list(APPEND names ${name})
        endif()
    endforeach()
    set(${result} ${names} PARENT_SCOPE)
endfunction()

launcher_cases_for(17 launcher_names)
foreach(name ${launcher_names})
    add_case(launcher/${name} launcher command ${launcher_cases} ${name} ${tests_output}/launcher)
endforeach()

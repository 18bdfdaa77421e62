# The tests that are shell scripts. Each gets the build folder and the stock JDK.

set(scripts_for_any_release "^(agents|archive|cache|crash|dumps|later|log|profiler|tools)/")

file(GLOB test_scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}/tests tests/*/*_test.sh)
foreach(script ${test_scripts})
    string(REPLACE _test.sh "" name ${script})
    set(command ${CMAKE_SOURCE_DIR}/tests/${script} ${CMAKE_BINARY_DIR})
    if(NOT name MATCHES ^later/)
        add_test(NAME ${name} COMMAND ${command} ${LUNGO_JDK})
    endif()
    foreach(release ${later_releases})
        if(name MATCHES ${scripts_for_any_release})
            add_later_test(${release} ${name} ${command} ${LUNGO_JDK${release}})
        endif()
    endforeach()
endforeach()

# No test of any kind reads or fills the user's code cache. Here a file stands where its folder would be, and
# other tools, such as ccache, can still make theirs.
file(WRITE ${CMAKE_BINARY_DIR}/no-code-cache/lungo "")
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/no-code-cache)

# How the tests differ in the sanitized build.

if(NOT LUNGO_SANITIZE)
    return()
endif()

# Every run begins with no reports, and fails if it ends with one.
add_test(NAME sanitizer/clear_reports COMMAND ${CMAKE_COMMAND} -E rm -rf ${sanitizer_reports})
add_test(NAME sanitizer/no_reports COMMAND ${CMAKE_SOURCE_DIR}/tests/sanitizer/no-reports ${sanitizer_reports})
set_tests_properties(sanitizer/clear_reports PROPERTIES FIXTURES_SETUP reports)
set_tests_properties(sanitizer/no_reports PROPERTIES FIXTURES_CLEANUP reports)
set_tests_properties(${all_tests} PROPERTIES FIXTURES_REQUIRED reports)

# Its faults are meant for the VM's handlers.
target_compile_options(native_faults PRIVATE -fno-sanitize=all)

function(disable_tests pattern)
    list(FILTER all_tests INCLUDE REGEX ${pattern})
    set_tests_properties(${all_tests} PROPERTIES DISABLED ON)
endfunction()

# The stock launcher has no ASan runtime.
disable_tests(/launcher/own-stock-launcher$)
# It needs glibc's malloc, which ASan replaces.
disable_tests(crash/locked_malloc$)
# It builds with gcc, which cannot link clang's runtime.
disable_tests(plugins/tutorial$)

# The checks are on: each of these faults is reported.
add_executable(planted_faults EXCLUDE_FROM_ALL tests/sanitizer/planted_faults.c)
target_link_libraries(planted_faults PRIVATE vm no_compiler)
set_target_properties(planted_faults PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${tests_output})
add_dependencies(tests planted_faults)
function(add_planted_fault name report)
    add_test(NAME sanitizer/${name} COMMAND planted_faults ${name})
    set_tests_properties(sanitizer/${name} PROPERTIES PASS_REGULAR_EXPRESSION ${report}
                         ENVIRONMENT "ASAN_OPTIONS=log_path=stderr;UBSAN_OPTIONS=log_path=stderr")
endfunction()
add_planted_fault(past_arena_block use-after-poison)
add_planted_fault(past_low_block use-after-poison)
add_planted_fault(freed_low_block use-after-poison)
add_planted_fault(long_shift "shift exponent")

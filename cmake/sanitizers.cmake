# The build of `scripts/test --sanitize`: all our C under AddressSanitizer and UndefinedBehaviorSanitizer.

option(LUNGO_SANITIZE "Build for the tests under ASan and UBSan" OFF)
if(NOT LUNGO_SANITIZE)
    return()
endif()

# A fake stack would hide C's references from the collector.
add_compile_options(-fsanitize=address,undefined -fsanitize-address-use-after-return=never)

# With the shared runtime, libraries still link with -z defs.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.asan-x86_64.so OUTPUT_VARIABLE asan_runtime)
cmake_path(GET asan_runtime PARENT_PATH asan_folder)
set(sanitizer_link_flags -fsanitize=address,undefined -shared-libsan -Wl,-rpath,${asan_folder})
add_link_options(${sanitizer_link_flags})
list(JOIN sanitizer_link_flags " " plugin_link_flags)

# The runtime makes each call of dlopen itself, so only the program's DT_RPATH can lead to the LLVM back end.
add_link_options(LINKER:--disable-new-dtags)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/server)

set(sanitizer_reports ${CMAKE_BINARY_DIR}/reports)
set(settings_source ${CMAKE_SOURCE_DIR}/tests/sanitizer/settings.c)
set_source_files_properties(${settings_source} PROPERTIES COMPILE_DEFINITIONS REPORTS="${sanitizer_reports}")
add_library(sanitizer_settings INTERFACE)
target_sources(sanitizer_settings INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${settings_source}>)
link_libraries(sanitizer_settings)

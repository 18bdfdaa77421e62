# The libFuzzer targets, which scripts/fuzz builds and runs. Each has its own sanitized copy of what it fuzzes.

function(add_fuzzer name)
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL tests/fuzz/${name}.c ${sources})
    target_compile_options(fuzz_${name} PRIVATE ${sanitizers})
    target_link_options(fuzz_${name} PRIVATE ${sanitizers})
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/fuzz)
endfunction()

add_fuzzer(class_file vm/classfile/*.c vm/verify/*.c vm/support/arena.c vm/support/containers.c
           vm/support/embedder.c vm/support/fatal.c vm/support/jdk_release.c vm/support/printable.c vm/support/symbol.c
           vm/support/symbol_index.c vm/support/table_storage.c)
target_link_libraries(fuzz_class_file PRIVATE ck)
add_dependencies(fuzz_class_file test_files_java)

add_fuzzer(launcher_text launcher/argfile.c launcher/arguments.c launcher/class_path.c launcher/command_line.c
           launcher/jvm_cfg.c launcher/support.c vm/options/option_table.c vm/options/option_text.c
           vm/support/jdk_release.c)
target_link_options(fuzz_launcher_text PRIVATE LINKER:--wrap=fail)
add_dependencies(fuzz_launcher_text test_files_launcher)

add_fuzzer(store_file compiler/cache/store_file.c compiler/cache/store_merge.c vm/support/containers.c
           vm/support/embedder.c vm/support/fatal.c)
target_link_libraries(fuzz_store_file PRIVATE z)
add_dependencies(fuzz_store_file test_files_cache)

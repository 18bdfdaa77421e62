# The two VM libraries, and the LLVM back end that the server library loads when it first compiles.

file(GLOB_RECURSE vm_sources CONFIGURE_DEPENDS vm/*.c vm/*.S classlib-glue/*.c)
file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS compiler/*.c compiler/*.S)
file(GLOB_RECURSE llvm_sources CONFIGURE_DEPENDS compiler/llvm/*.c)
file(GLOB opt_sources CONFIGURE_DEPENDS compiler/opt/*.c)
set(no_compiler_source ${CMAKE_SOURCE_DIR}/vm/no_compiler.c)
list(REMOVE_ITEM vm_sources ${no_compiler_source})
list(REMOVE_ITEM compiler_sources ${llvm_sources} ${opt_sources})

add_library(vm OBJECT ${vm_sources})
target_link_libraries(vm PUBLIC gc ffi ck z isal nettle gmp m)
# Crash reports use its unwinder, which is not worth loading a library for.
target_link_options(vm PUBLIC -static-libgcc)
set_source_files_properties(classlib-glue/boot/system_properties.c PROPERTIES
                            COMPILE_DEFINITIONS LUNGO_VERSION="${PROJECT_VERSION}")
set_source_files_properties(vm/profiler/flame_graph.S PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_SOURCE_DIR}/vm/profiler/flame_graph.html)
file(GLOB page_parts compiler/inspect/page/*)
set_source_files_properties(compiler/inspect/page/template.S PROPERTIES OBJECT_DEPENDS "${page_parts}")
# A handler that only tail-calls is a leaf, and needs no frame.
file(GLOB handler_sources vm/interp/handlers/*.c vm/query/quick_calls.c classlib-glue/routines/text/*.c)
set_source_files_properties(${handler_sources} PROPERTIES COMPILE_OPTIONS -momit-leaf-frame-pointer)
add_library(no_compiler OBJECT ${no_compiler_source})
add_library(compiler OBJECT ${compiler_sources})

function(add_vm_library name compiler_objects)
    set(exports ${CMAKE_SOURCE_DIR}/cmake/libjvm.map)
    add_library(${name} SHARED)
    target_link_libraries(${name} PRIVATE vm ${compiler_objects})
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs)
    set_target_properties(${name} PROPERTIES OUTPUT_NAME jvm LINK_DEPENDS ${exports}
                          LIBRARY_OUTPUT_DIRECTORY ${LUNGO_HOME}/lib/${name})
endfunction()

add_vm_library(client no_compiler)
add_vm_library(server compiler)
set_target_properties(server PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)

if(NOT EXISTS ${LUNGO_LLVM}/include/llvm-c/Core.h)
    message(WARNING "Lungo will only interpret: there is no LLVM in ${LUNGO_LLVM} (the package llvm-22-dev)")
    return()
endif()

# It shares no state with the VM, and has its own copy of the IR's helpers.
add_library(lungo-llvm SHARED ${llvm_sources} compiler/ir/graph.c vm/support/arena.c vm/support/containers.c
            vm/support/embedder.c vm/support/fatal.c)
target_include_directories(lungo-llvm SYSTEM PRIVATE ${LUNGO_LLVM}/include)
# The real file: the links to it belong to llvm-22-dev, and a run path to them hides libllvm22 from dpkg-shlibdeps.
file(REAL_PATH ${LUNGO_LLVM}/lib/libLLVM-22.so llvm_library)
target_link_libraries(lungo-llvm PRIVATE ${llvm_library} m)
target_link_options(lungo-llvm PRIVATE LINKER:-z,defs)
set_target_properties(lungo-llvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${LUNGO_HOME}/lib/server
                      INSTALL_RPATH_USE_LINK_PATH ON)

# What pass plugins are built with: headers, a library of the IR and its passes, and a pkg-config file.
# The home's include/ is the JDK's, so the kit lies under lib/.

set(plugin_kit ${LUNGO_HOME}/lib/plugin-kit)

# The IR and its passes need nothing of the VM but its support code.
file(GLOB_RECURSE ir_sources CONFIGURE_DEPENDS compiler/ir/*.c compiler/passes/*.c)
list(APPEND ir_sources vm/support/arena.c vm/support/containers.c vm/support/embedder.c vm/support/fatal.c)
add_library(lungo-ir STATIC ${ir_sources})
set_target_properties(lungo-ir PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${plugin_kit})

file(GLOB_RECURSE all_headers CONFIGURE_DEPENDS compiler/*.h vm/*.h)
set(kit_id_source ${CMAKE_BINARY_DIR}/plugin_kit_id.c)
add_custom_command(OUTPUT ${kit_id_source} DEPENDS cmake/make-plugin-kit ${all_headers} ${ir_sources}
    COMMAND cmake/make-plugin-kit ${plugin_kit}/include ${kit_id_source} ${CMAKE_C_COMPILER} ${LUNGO_JDK} ${ir_sources}
    WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} VERBATIM)
target_sources(compiler PRIVATE ${kit_id_source})

configure_file(cmake/lungo.pc.in ${LUNGO_HOME}/lib/pkgconfig/lungo.pc @ONLY)

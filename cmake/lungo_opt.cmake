# lungo-opt: the compiler with no VM. It links only those parts of vm/ that need none, so a compiler that reaches
# the VM past the list in vm/query/questions.h does not link.

file(GLOB_RECURSE recorded_sources CONFIGURE_DEPENDS vm/*.c vm/*.h compiler/record/*.c compiler/record/*.h)
set(recording_id_source ${CMAKE_BINARY_DIR}/recording_id.c)
add_custom_command(OUTPUT ${recording_id_source} DEPENDS cmake/make-recording-id ${recorded_sources}
    COMMAND cmake/make-recording-id ${recording_id_source} ${recorded_sources}
    WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} VERBATIM)
target_sources(compiler PRIVATE ${recording_id_source})

set(parts_without_vm
    "/vm/support/[a-z_]+"
    "/vm/classfile/descriptor"
    "/vm/interp/(fixed_copy|instructions|liveness|print)"
    "/vm/options/(flag_option|foreign_flags|option_text|refusal)"
    "/vm/query/(question_items|question_log|wire)")
list(JOIN parts_without_vm "|" pattern)
# An archive, so that the tool takes only the objects that it needs, and leaves the policy and the queues.
add_library(compiler_parts STATIC $<TARGET_OBJECTS:compiler> "$<FILTER:$<TARGET_OBJECTS:vm>,INCLUDE,(${pattern})[.]c[.]o$>")
set_target_properties(compiler_parts PROPERTIES LINKER_LANGUAGE C)

add_library(opt OBJECT ${opt_sources})
target_link_libraries(opt PUBLIC compiler_parts z nettle m)
add_executable(lungo-opt)
target_link_libraries(lungo-opt PRIVATE opt)
set_target_properties(lungo-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${LUNGO_HOME}/bin
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib/server)

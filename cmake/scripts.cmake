# The home's Python programs. Each lies with its modules in a folder under lib/, and has a link in bin/.

# Copies the files of a source folder that match the patterns to lib/NAME, in the built home and the installed one.
function(add_script_folder source name)
    list(TRANSFORM ARGN PREPEND ${source}/ OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}/${source} ${patterns})
    foreach(file ${files})
        configure_file(${source}/${file} ${LUNGO_HOME}/lib/${name}/${file} COPYONLY)
    endforeach()
    install(DIRECTORY ${LUNGO_HOME}/lib/${name} DESTINATION lib USE_SOURCE_PERMISSIONS)
endfunction()

function(add_script_link name script)
    file(CREATE_LINK ../lib/${script} ${LUNGO_HOME}/bin/${name} SYMBOLIC)
    install(FILES ${LUNGO_HOME}/bin/${name} DESTINATION bin)
endfunction()

add_script_folder(perf perf ab passes *.py README.md Harness.java */manifest.toml apps/src/* apps/data/* kernels/src/*)
add_script_link(lungo-ab perf/ab)
add_script_link(lungo-passes perf/passes)

add_script_folder(tools/bisect bisect lungo-bisect *.py)
add_script_link(lungo-bisect bisect/lungo-bisect)

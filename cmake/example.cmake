# build/hello.jar, which the README runs. The installed JDK's tools make it.

set(example_classes ${CMAKE_BINARY_DIR}/example)
add_custom_command(OUTPUT hello.jar DEPENDS examples/Hello.java VERBATIM
    COMMAND ${LUNGO_JDK}/bin/javac -d ${example_classes} ${CMAKE_SOURCE_DIR}/examples/Hello.java
    COMMAND ${LUNGO_JDK}/bin/jar --create --file hello.jar --main-class Hello -C ${example_classes} .)
add_custom_target(example ALL DEPENDS hello.jar)

/* The flame graph's page, as a C string. */
    .section .rodata
    .globl flame_graph_page
    .hidden flame_graph_page
flame_graph_page:
    .incbin "vm/profiler/flame_graph.html"
    .byte 0

    .section .note.GNU-stack, "", @progbits

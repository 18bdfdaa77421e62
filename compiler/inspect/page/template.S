/* The fixed part of a compile's page, as one C string. */
    .section .rodata
    .globl compile_page_template
    .hidden compile_page_template
compile_page_template:
    .incbin "compiler/inspect/page/head.html"
    .ascii "<style>\n"
    .incbin "compiler/inspect/page/style.css"
    .ascii "</style>\n<script>\n'use strict';\n"
    .incbin "compiler/inspect/page/read.js"
    .incbin "compiler/inspect/page/layout.js"
    .incbin "compiler/inspect/page/panes.js"
    .incbin "compiler/inspect/page/flow_graph.js"
    .incbin "compiler/inspect/page/main.js"
    .ascii "</script>\n"
    .incbin "compiler/inspect/page/body.html"
    .asciz "<script id=\"compile\" type=\"application/json\">"

    .section .note.GNU-stack, "", @progbits

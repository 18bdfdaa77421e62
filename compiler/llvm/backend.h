/* The back end is a library of its own, so that LLVM is mapped only once there is something to compile.
 * It exports one Backend, and reaches the VM only through the host that it is given. For one thread. */
#pragma once

#include "compiler/ir/graph.h"

#define BACKEND_LIBRARY "liblungo-llvm.so"
#define BACKEND_SYMBOL "lungo_backend"

typedef struct BackendHost {
    uint32_t (*runtime_call_address)(RuntimeCall call);
    uint8_t *(*allocate_code)(size_t size);
    void (*write_code)(uint8_t *start, const void *bytes, size_t size);
    uint32_t card_table;
    bool verifies;
} BackendHost;

typedef struct Backend {
    /* Both return NULL, or why they failed. */
    const char *(*start)(const BackendHost *host);
    /* Fills in a description whose constant table is already set. With `prints`, writes the LLVM IR and the
     * assembly to standard output. */
    const char *(*compile)(IrGraph *graph, CodeDescription *description, bool prints);
} Backend;

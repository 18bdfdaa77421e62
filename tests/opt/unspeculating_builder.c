/* Linked into lungo-opt with --wrap, it stands for a changed builder: one that goes where the profile has
 * not. */
#include "compiler/build/build.h"

const char *__real_build_graph(IrGraph *graph, Query *query, BuildRequest request);

const char *__wrap_build_graph(IrGraph *graph, Query *query, BuildRequest request) {
    request.speculates = false;
    return __real_build_graph(graph, query, request);
}

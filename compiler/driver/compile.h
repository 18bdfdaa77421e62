/* Compiling, from register code to installed machine code. For the compiler's threads. */
#pragma once

#include "compiler/build/build.h"
#include "compiler/llvm/backend.h"

typedef struct CompileRequest {
    BuildRequest build;
    Hoisting hoisting;
    RegisterCode *code; /* The method has other code, or none, if it is redefined meanwhile. */
} CompileRequest;

typedef enum CompileOutcome {
    COMPILE_INSTALLED,
    COMPILE_OUTDATED, /* An assumption failed meanwhile; another try may do. */
    COMPILE_LACKED_ROOM,
    COMPILE_REFUSED,
    COMPILE_REPLAYED, /* By lungo-opt, which installs nothing. */
} CompileOutcome;

typedef struct Inspection Inspection;

typedef struct Job {
    CompileRequest request;
    Query query;
    IrGraph graph;
    CodeDescription description;
    char *name;
    bool prints;
    Inspection *inspection;        /* NULL unless it is logged or has a page. */
    Listings *listings;            /* NULL unless they are wanted. */
    struct Recorder *recorder;     /* NULL unless it is being recorded. */
    struct Conditions *conditions; /* NULL unless its code is to be kept. */
    Relocation *relocations;       /* This and the next are stb_ds arrays, for the same. */
    uint8_t *code_record;
    char *failure;
} Job;

/* Jobs of one tier that go through LLVM together. The first four members outlast the jobs. */
typedef struct Batch {
    Thread *thread;
    const Backend *backend;
    Session *session;
    Tier tier;
    Job **jobs;
    size_t node_count;
    Effort effort;
} Batch;

bool batch_has_room(const Batch *batch);

/* Builds the graph. The method's class stays loaded from here until the batch is finished. */
void batch_add(Batch *batch, CompileRequest request);

/* Compiles and installs the jobs, tells `done` of each, and leaves the batch empty. */
void batch_finish(Batch *batch, void (*done)(const CompileRequest *request, CompileOutcome outcome));

/* Whether -XX:CompileOnly and -XX:CompileCommand let this method be compiled. */
bool compile_is_allowed(const Method *method);

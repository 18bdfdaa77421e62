/* The requests that wait for one tier's threads. The caller keeps two threads from using a queue at once. */
#pragma once

#include "compiler/ir/graph.h"

typedef struct Request {
    RegisterCode *code;
    int64_t loop_position; /* Or METHOD_ENTRY. Wide, so that the struct has no padding and can be a key. */
} Request;

typedef struct Queue {
    struct QueueEntry *entries; /* Those that have been taken stay until they are done. */
    _Atomic size_t waiting;
    int64_t measured_at;
    bool keeps_stale;
} Queue;

/* Both count a request that is being served. The first does nothing if the same is already there. */
void queue_add(Queue *queue, Request request);
bool queue_has(Queue *queue, Request request);

/* Takes the one that promises most for its cost, and drops those whose methods have gone cold.
 * Returns false if none is left. */
bool queue_take(Queue *queue, Request *request);
void queue_done(Queue *queue, Request request);

/* The instructions that the waiting methods have run lately. */
double queue_heat(Queue *queue);

void queue_drop_unloading(Queue *queue);

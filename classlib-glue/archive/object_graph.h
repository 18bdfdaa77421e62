/* Writing a graph of the library's objects as words, and making it again in the heap of another run.
 *
 *     class count, each class's name; object count, each object's entry
 *
 * Objects are numbered from 1, and a reference is written as a number. An entry is an EntryHead and then:
 * for a constant, the class and the name of its field; for an Integer, its value; for any other object, its
 * length if it is an array, and the bytes after its header. */
#pragma once

#include "classlib-glue/archive/recipes.h"
#include "classlib-glue/archive/words.h"

typedef enum __attribute__((packed)) EntryKind {
    ENTRY_PLAIN,
    ENTRY_CONSTANT, /* See ArchiveRules.constant_holders. */
    ENTRY_INTEGER,  /* Comes from Integer.valueOf, which may have it cached. */
    ENTRY_INTERNED,
    ENTRY_UNSTABLE_TABLE, /* See hash_tables.h. */
} EntryKind;

typedef union EntryHead {
    struct {
        uint16_t class_index;
        EntryKind kind;
    };
    uint32_t word;
} EntryHead;

/* It holds addresses, so it is good only until the next safepoint. */
typedef struct WrittenGraph {
    struct NumberedObject {
        const Object *key;
    } *objects; /* A map, in the order of their numbers. */
} WrittenGraph;

/* The roots, which are distinct, get the first numbers. Logs the reason if it fails. Reaches no safepoint. */
MUST_CHECK bool graph_write(WrittenGraph *graph, Words *words, const Field *const *roots, size_t root_count);
uint32_t graph_number_of(WrittenGraph *graph, const Object *object);
void graph_free(WrittenGraph *graph);

typedef struct ReadGraph {
    Array *objects; /* By number. A ReadGraph lies on the stack, which keeps this alive. */
    Class **classes;
    WordCursor entries;
    int32_t *unstable_tables;
} ReadGraph;

/* Makes the objects, and initializes no class but the holders of constants. Until graph_finish, no other Java
 * code may use them. If it fails, with or without an exception pending, they can be forgotten. */
MUST_CHECK bool graph_read(Thread *thread, ReadGraph *graph, WordCursor *cursor);

/* Initializes the objects' classes and mends their hash tables. Fails with an exception pending. */
MUST_CHECK bool graph_finish(Thread *thread, ReadGraph *graph);
void graph_forget(ReadGraph *graph);

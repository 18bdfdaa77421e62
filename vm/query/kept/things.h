/* What a question can be about, or answer with. */
#pragma once

#include "vm/link/member.h"

typedef enum __attribute__((packed)) ThingKind {
    THING_NONE,
    THING_NUMBER,
    THING_CLASS,
    THING_METHOD,
    THING_FIELD,
    THING_OBJECT,
} ThingKind;

/* The kind is wide so that there is no padding, and a thing can be a key. */
typedef struct Thing {
    uint64_t kind, word;
} Thing;

static inline Thing number_thing(uint64_t number) {
    return (Thing){THING_NUMBER, number};
}

static inline Thing thing_at(ThingKind kind, uintptr_t address) {
    return (Thing){address ? kind : THING_NONE, address};
}

static inline Thing class_thing(const Class *class) {
    return thing_at(THING_CLASS, (uintptr_t)class);
}

static inline Thing method_thing(const Method *method) {
    return thing_at(THING_METHOD, (uintptr_t)method);
}

static inline Thing field_thing(const Field *field) {
    return thing_at(THING_FIELD, (uintptr_t)field);
}

static inline Thing object_thing(Ref object) {
    return thing_at(THING_OBJECT, object);
}

/* Of a class, a method or a field. */
static inline void *thing_pointer(Thing thing) {
    return (void *)(uintptr_t)thing.word;
}

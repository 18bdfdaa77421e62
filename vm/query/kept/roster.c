#include "vm/query/kept/roster.h"

#include "vm/heap/handles.h"
#include "vm/link/fingerprint.h"
#include "vm/support/containers.h"

typedef struct RosterEntry {
    Thing key;
    ThingNumber value;
} RosterEntry;

/* In place of a kind, before the number of a thing that has been passed already. */
enum { KNOWN_THING = THING_OBJECT + 1, MIRROR_THING };

static void fail(Roster *roster, RosterState why) {
    if (roster->state == ROSTER_AGREES)
        roster->state = why;
}

static bool pass_bytes(Roster *roster, const void *bytes, size_t size) {
    return roster->state == ROSTER_AGREES && wire_expect(roster->wire, bytes, size);
}

#define PASS(roster, Type, value) \
    (pass_bytes(roster, &(Type){value}, sizeof(Type)) ? (void)0 : fail(roster, ROSTER_DIFFERS))

static void enrol(Roster *roster, Thing thing) {
    if (arrlen(roster->things) == UINT16_MAX)
        fail(roster, ROSTER_IS_LOST);
    hmput(roster->numbers, thing, (ThingNumber)arrlen(roster->things));
    arrput(roster->things, thing);
}

static void introduce_class(Roster *roster, const Class *class) {
    Digest fingerprint = class_fingerprint(class);
    /* Which hidden class a method handle leads to changes as the library compiles its forms. */
    if (!pass_bytes(roster, &fingerprint, sizeof fingerprint))
        fail(roster, class->is_hidden ? ROSTER_DIFFERS : ROSTER_IS_STALE);
    if (roster->wire->is_reading)
        query_pin_class(roster->query, class);
    enrol(roster, class_thing(class));
    enrol(roster, object_thing(ref_encode(class->mirror)));
    if (class->shape == SHAPE_REFERENCE_ARRAY)
        roster_pass(roster, class_thing(class->element_class));
}

/* A method handle primitive, made for one descriptor. The call that leads to it fixes which. */
static bool is_primitive(const Method *method) {
    return method_is_native(method) && method->info->marks & MARK_LAMBDA_FORM;
}

/* A synthetic method has no index. Code that outlasted a redefinition has the indices of an earlier pool. */
static void introduce_method(Roster *roster, const Method *method) {
    const Class *holder = method->holder;
    const RegisterCode *code = method->code;
    bool has_index = method >= holder->methods && method < holder->methods + holder->method_count;
    if ((!has_index && !is_primitive(method)) || (code && code->source->file != holder->file))
        fail(roster, ROSTER_IS_LOST);
    enrol(roster, method_thing(method));
    PASS(roster, uint16_t, has_index ? (uint16_t)(method->info - holder->file->methods) : UINT16_MAX);
    roster_pass(roster, class_thing(holder));
}

static void introduce_field(Roster *roster, const Field *field) {
    enrol(roster, field_thing(field));
    PASS(roster, uint16_t, (uint16_t)(field - field->holder->fields));
    roster_pass(roster, class_thing(field->holder));
}

static void introduce_object(Roster *roster, Object *object) {
    if (roster->wire->is_reading)
        arrput(roster->query->pinned, handle_new(object));
    enrol(roster, object_thing(ref_encode(object)));
    roster_pass(roster, class_thing(object_class(object)));
}

bool roster_number_of(Roster *roster, Thing thing, ThingNumber *number) {
    ptrdiff_t index = hmgeti(roster->numbers, thing);
    *number = index < 0 ? 0 : roster->numbers[index].value;
    return index >= 0;
}

void roster_pass(Roster *roster, Thing thing) {
    ThingNumber number;
    if (thing.kind > THING_NUMBER && roster_number_of(roster, thing, &number)) {
        PASS(roster, uint8_t, KNOWN_THING);
        PASS(roster, ThingNumber, number);
        return;
    }
    Object *object = thing.kind == THING_OBJECT ? ref_decode((Ref)thing.word) : NULL;
    bool is_mirror = object && object_class(object)->shape == SHAPE_MIRROR;
    PASS(roster, uint8_t, is_mirror ? MIRROR_THING : (uint8_t)thing.kind);
    if (roster->state != ROSTER_AGREES)
        return;
    if (is_mirror)
        introduce_class(roster, mirror_class(object));
    else if (object)
        introduce_object(roster, object);
    else if (thing.kind == THING_CLASS)
        introduce_class(roster, thing_pointer(thing));
    else if (thing.kind == THING_METHOD)
        introduce_method(roster, thing_pointer(thing));
    else if (thing.kind == THING_FIELD)
        introduce_field(roster, thing_pointer(thing));
    else if (thing.kind == THING_NUMBER)
        PASS(roster, uint64_t, thing.word);
}

void roster_free(Roster *roster) {
    arrfree(roster->things);
    hmfree(roster->numbers);
}

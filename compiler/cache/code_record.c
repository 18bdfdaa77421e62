/* One walk over an Image describes the format for both directions. An image in memory is always bound to this
 * run; relocating it by minus one takes the addresses out. */
#include "compiler/cache/code_record.h"

#include "vm/query/kept/conditions.h"
#include "vm/query/kept/kept_profile.h"

#include <string.h>

typedef struct KeptScope {
    ThingNumber method;
    uint16_t bytecode_index;
    uint32_t position, caller; /* The caller is counted from 1. */
} KeptScope;

/* The arrays are stb_ds arrays. The relocations have the numbers of things in place of those of symbols. */
typedef struct Image {
    CodeDescription description;
    uint8_t *bytes;
    Relocation *relocations;
    KeptScope *scopes, *origins;
} Image;

#define WIRE_ARRAY(wire, array)                                \
    do {                                                       \
        size_t count = wire_number(wire, arrlenu(array));      \
        if ((wire)->is_reading && count > 0)                   \
            arrsetlen(array, count);                           \
        wire_bytes(wire, array, count * sizeof *(array));      \
    } while (false)

static void wire_image(Wire *wire, Image *image) {
    CodeDescription *description = &image->description;
    WIRE_VALUE(wire, description->weight);
    WIRE_VALUE(wire, description->accesses_arenas);
    WIRE_VALUE(wire, description->entry_offset);
    WIRE_VALUE(wire, description->saved_at);
    WIRE_VALUE(wire, description->object_count);
    WIRE_ARRAY(wire, description->sites);
    WIRE_ARRAY(wire, description->locations);
    WIRE_ARRAY(wire, description->wide_constants);
    WIRE_ARRAY(wire, description->ranges);
    WIRE_ARRAY(wire, image->scopes);
    WIRE_ARRAY(wire, image->origins);
    WIRE_ARRAY(wire, image->relocations);
    WIRE_ARRAY(wire, image->bytes);
}

static void image_free(Image *image) {
    arrfree(image->bytes);
    arrfree(image->relocations);
    arrfree(image->scopes);
    arrfree(image->origins);
}

static uint32_t thing_address(Thing thing) {
    return thing.kind == THING_CLASS ? class_word_of(thing_pointer(thing)) : (uint32_t)thing.word;
}

/* 0 if there is no room for a routine's way in. */
static uint32_t target_address(const Image *image, const Roster *roster, Relocation relocation) {
    switch (relocation.target) {
    case TO_SYMBOL: return thing_address(roster->things[relocation.number]);
    case TO_ROUTINE:
        return runtime_routine_address(
            query_method(thing_pointer(roster->things[relocation.number])).routine);
    case TO_RUNTIME_CALL: return runtime_call_address(relocation.number);
    case TO_CARD_TABLE: return query_card_table();
    default: return (uint32_t)(uintptr_t)image->description.objects;
    }
}

static void *place_of(const Image *image, Relocation relocation) {
    const CodeDescription *description = &image->description;
    if (relocation.place == IN_LOCATIONS)
        return &description->locations[relocation.offset].number;
    return relocation.place == IN_CONSTANT_TABLE ? (void *)&description->objects[relocation.offset]
                                                 : &image->bytes[relocation.offset];
}

/* The constant table is not written, and so is left alone when addresses are taken out. */
static bool relocate(const Image *image, const Roster *roster, int sign) {
    for (ptrdiff_t i = 0; i < arrlen(image->relocations); i++) {
        Relocation relocation = image->relocations[i];
        uint32_t address = target_address(image, roster, relocation), word;
        if (!address)
            return false;
        if (relocation.place == IN_CODE_RELATIVE)
            address -= (uint32_t)(uintptr_t)image->description.start;
        if (relocation.place == IN_CONSTANT_TABLE && sign < 0)
            continue;
        memcpy(&word, place_of(image, relocation), sizeof word);
        word += (uint32_t)sign * address;
        memcpy(place_of(image, relocation), &word, sizeof word);
    }
    return true;
}

static Thing symbol_thing(const IrSymbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_CLASS: return class_thing(symbol->handle);
    case SYMBOL_METHOD: return method_thing(symbol->handle);
    case SYMBOL_FIELD: return field_thing(symbol->handle);
    default: return object_thing(symbol->object.ref);
    }
}

static bool keep_relocation(Image *image, Roster *roster, const IrGraph *graph, Relocation relocation) {
    bool is_to_thing = relocation.target == TO_SYMBOL || relocation.target == TO_ROUTINE;
    if (is_to_thing &&
        !roster_number_of(roster, symbol_thing(graph->symbols[relocation.number]), &relocation.number))
        return false;
    arrput(image->relocations, relocation);
    return relocation.place != IN_UNKNOWN_FORM;
}

/* A symbol that the graph ever had as a value must have been reached, even if it was folded away. */
static bool keep_relocations(Image *image, Roster *roster, const Job *job) {
    const IrGraph *graph = &job->graph;
    bool can_keep = arrlen(graph->symbols) <= UINT16_MAX;
    for (ptrdiff_t i = 0; can_keep && i < arrlen(job->relocations); i++)
        can_keep = keep_relocation(image, roster, graph, job->relocations[i]);
    FOR_EACH(symbol, graph->symbols) {
        ThingNumber number;
        can_keep &= roster_number_of(roster, symbol_thing(symbol), &number) || !symbol->node;
        if (symbol->kind == SYMBOL_OBJECT && symbol->object.table_index)
            arrput(image->relocations, ((Relocation){IN_CONSTANT_TABLE, TO_SYMBOL, number,
                                                     (uint32_t)symbol->object.table_index - 1}));
    }
    return can_keep;
}

static bool keep_scopes(KeptScope **kept, Roster *roster, const InlinedScope *scopes) {
    for (const InlinedScope *scope = scopes; scope < scopes + arrlen(scopes); scope++) {
        KeptScope one = {0, scope->bytecode_index, scope->position,
                         scope->caller ? (uint32_t)(scope->caller - scopes) + 1 : 0};
        if (!roster_number_of(roster, method_thing(scope->method), &one.method))
            return false;
        arrput(*kept, one);
    }
    return true;
}

static bool write_conditions(Roster *roster, const Job *job) {
    const Class **tested = NULL;
    FOR_EACH(symbol, job->graph.symbols) {
        if (symbol->kind == SYMBOL_CLASS && symbol->node)
            arrput(tested, symbol->handle);
    }
    bool can_keep = conditions_write(roster, job->conditions, job->request.build.method, tested);
    arrfree(tested);
    return can_keep;
}

#define COPY_ARRAY(copy, original, count) \
    (copy = NULL, (count) > 0 ? memcpy(arraddnptr(copy, count), original, (count) * sizeof *(copy)) : NULL)

bool code_record_write(Wire *wire, Job *job) {
    const CodeDescription *linked = &job->description;
    Roster roster = {&job->query, wire};
    Image image = {*linked};
    COPY_ARRAY(image.bytes, linked->start, linked->size);
    COPY_ARRAY(image.description.locations, linked->locations, arrlenu(linked->locations));
    WIRE_VALUE(wire, job->request.hoisting);
    bool can_keep = write_conditions(&roster, job) && keep_relocations(&image, &roster, job) &&
                    keep_scopes(&image.scopes, &roster, linked->scopes) &&
                    keep_scopes(&image.origins, &roster, linked->origins) && relocate(&image, &roster, -1);
    if (can_keep)
        wire_image(wire, &image);
    arrfree(image.description.locations);
    image_free(&image);
    roster_free(&roster);
    return can_keep;
}

/* A frame deoptimizes to the register code of each of its methods. */
static bool bind_scopes(InlinedScope **scopes, const Roster *roster, const KeptScope *kept) {
    if (kept)
        arrsetlen(*scopes, arrlenu(kept));
    for (ptrdiff_t i = 0; i < arrlen(kept); i++) {
        Method *method = thing_pointer(roster->things[kept[i].method]);
        if (!kept_register_code(roster->query->thread, method))
            return false;
        (*scopes)[i] = (InlinedScope){method, kept[i].caller ? &(*scopes)[kept[i].caller - 1] : NULL,
                                      kept[i].position, kept[i].bytecode_index};
    }
    return true;
}

/* Returns NULL, or what stands in the way. */
static const char *bind_image(Image *image, const Roster *roster) {
    CodeDescription *description = &image->description;
    if (!bind_scopes(&description->scopes, roster, image->scopes) ||
        !bind_scopes(&description->origins, roster, image->origins))
        return "a class to be linked";
    description->size = (uint32_t)arrlen(image->bytes);
    description->start = runtime_calls_place() ? code_region_allocate(description->size) : NULL;
    if (description->object_count > 0)
        description->objects = query_new_constant_table(description->object_count);
    if (!description->start || (description->object_count > 0 && !description->objects) ||
        !relocate(image, roster, 1))
        return "room";
    code_region_write(description->start, image->bytes, description->size);
    return NULL;
}

RecordOutcome code_record_install(Thread *thread, Wire *wire, Method *method, int32_t loop_position) {
    RecordOutcome outcome = {0};
    Query query = query_begin(thread);
    Roster roster = {&query, wire};
    Image image = {{method, loop_position, TIER_PEAK}};
    WIRE_VALUE(wire, outcome.hoisting);
    outcome.obstacle = conditions_check(&roster, method);
    outcome.is_stale = roster.state == ROSTER_IS_STALE;
    if (!outcome.obstacle) {
        wire_image(wire, &image);
        outcome.code_size = (uint32_t)arrlen(image.bytes);
        outcome.obstacle = bind_image(&image, &roster);
    }
    if (!outcome.obstacle && !query_install(&query, &image.description))
        outcome.obstacle = "its assumptions";
    code_description_free(&image.description);
    image_free(&image);
    roster_free(&roster);
    query_end(&query);
    return outcome;
}

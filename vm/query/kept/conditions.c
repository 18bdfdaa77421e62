/* On the wire, a condition is its kind, the numbers of its subjects, its own number and then its answers. */
#include "vm/query/kept/conditions.h"

#include "vm/code/compiled_code.h"
#include "vm/heap/handles.h"
#include "vm/link/loader.h"
#include "vm/link/lookalikes.h"
#include "vm/query/kept/condition.h"
#include "vm/support/containers.h"

enum { NO_SUBJECT = UINT16_MAX, END_OF_CONDITIONS = CONDITION_KIND_COUNT };

typedef struct __attribute__((packed)) Heading {
    uint8_t kind;
    ThingNumber subjects[MAX_SUBJECTS];
    uint32_t number;
} Heading;

void conditions_free(Conditions *conditions) {
    if (!conditions)
        return;
    for (ptrdiff_t i = 0; i < arrlen(conditions->held); i++)
        handle_free(conditions->held[i]);
    arrfree(conditions->held);
    hmfree(conditions->noted);
    free(conditions);
}

static void pass_answers(Roster *roster, ConditionKind kind, const ConditionAnswers *answers) {
    size_t count = kind == CONDITION_CALL ? MAX_ANSWERS : kind == CONDITION_BOX ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        roster_pass(roster, answers->things[i]);
}

/* False if a subject has yet to be reached. */
static bool write_condition(Roster *roster, const Condition *condition, const Loader *near) {
    Heading heading = {(uint8_t)condition->kind, .number = condition->number};
    for (size_t i = 0; i < MAX_SUBJECTS; i++) {
        ThingNumber number = NO_SUBJECT;
        if (condition->subjects[i].kind != THING_NONE &&
            !roster_number_of(roster, condition->subjects[i], &number))
            return false;
        heading.subjects[i] = number;
    }
    WIRE_VALUE(roster->wire, heading);
    const Class *class = thing_pointer(condition->answers.things[0]);
    if (condition->kind == CONDITION_DECLARED) {
        size_t length = class->name->length;
        wire_borrowed(roster->wire, class->name->text, &length);
    } else if (condition->kind == CONDITION_LOOKALIKE) {
        Likeness likeness = likeness_of(class, near);
        WIRE_VALUE(roster->wire, likeness);
    }
    pass_answers(roster, condition->kind, &condition->answers);
    return true;
}

/* Takes those that it writes out of the stb_ds array. */
static void write_reachable(Roster *roster, const Condition **waiting, const Loader *near) {
    for (ptrdiff_t before = 0; before != arrlen(waiting);) {
        ptrdiff_t kept = 0;
        before = arrlen(waiting);
        for (ptrdiff_t i = 0; i < before; i++)
            if (!write_condition(roster, waiting[i], near))
                waiting[kept++] = waiting[i];
        if (waiting)
            stbds_header(waiting)->length = (size_t)kept;
    }
}

/* What is never reached is about a profiled class that the code does not test for. */
bool conditions_write(Roster *roster, Conditions *conditions, const Method *method,
                      const Class *const *tested) {
    const Loader *near = method->holder->loader;
    const Condition **waiting = NULL;
    for (ptrdiff_t i = 0; i < hmlen(conditions->noted); i++)
        if (conditions->noted[i].key.kind != CONDITION_LOOKALIKE)
            arrput(waiting, &conditions->noted[i].key);
    roster_pass(roster, method_thing(method));
    write_reachable(roster, waiting, near);
    for (ptrdiff_t i = 0; i < arrlen(tested); i++) {
        Condition guess = {CONDITION_LOOKALIKE, .answers = {{class_thing(tested[i])}}};
        ThingNumber number;
        if (!roster_number_of(roster, class_thing(tested[i]), &number) &&
            hmgeti(conditions->noted, guess) >= 0) {
            write_condition(roster, &guess, near);
            write_reachable(roster, waiting, near);
        }
    }
    arrfree(waiting);
    WIRE_VALUE(roster->wire, (Heading){END_OF_CONDITIONS});
    return roster->state == ROSTER_AGREES && !conditions->is_tied;
}

static ConditionAnswers read_and_ask(Roster *roster, Heading heading, const Loader *near) {
    Condition condition = {heading.kind, heading.number};
    for (size_t i = 0; i < MAX_SUBJECTS; i++)
        if (heading.subjects[i] != NO_SUBJECT)
            condition.subjects[i] = roster->things[heading.subjects[i]];
    if (heading.kind == CONDITION_DECLARED) {
        size_t length;
        const char *text = wire_borrowed(roster->wire, NULL, &length);
        const Symbol *name = symbol_find(text, length);
        const Class *user = thing_pointer(condition.subjects[0]);
        return (ConditionAnswers){{class_thing(name ? loader_find_loaded(user->loader, name) : NULL)}};
    }
    if (heading.kind == CONDITION_LOOKALIKE) {
        Likeness likeness;
        WIRE_VALUE(roster->wire, likeness);
        return (ConditionAnswers){{class_thing(lookalike_find(likeness, near))}};
    }
    return condition_ask(roster->query, &condition);
}

/* Which class the other kinds lead to is the program's choice, and a later run may choose as the first did.
 */
static bool finds_class_by_name(ConditionKind kind) {
    return kind == CONDITION_POOL_CLASS || kind == CONDITION_DECLARED || kind == CONDITION_CALL ||
           kind == CONDITION_FIELD;
}

const char *conditions_check(Roster *roster, const Method *method) {
#define AS_TEXT(id, what) what,
    static const char *const awaited[] = {CONDITION_KINDS(AS_TEXT)};
    Heading heading = {CONDITION_SELECTED};
    roster_pass(roster, method_thing(method));
    while (roster->state == ROSTER_AGREES) {
        /* Linking may have stopped for a redefinition, after which positions and indices mean other things.
         */
        if (roster->query->epoch != code_epoch)
            return "a redefinition to end";
        WIRE_VALUE(roster->wire, heading);
        if (heading.kind == END_OF_CONDITIONS)
            return NULL;
        ConditionAnswers answers = read_and_ask(roster, heading, method->holder->loader);
        pass_answers(roster, heading.kind, &answers);
    }
    if (roster->state == ROSTER_IS_STALE && !finds_class_by_name(heading.kind))
        roster->state = ROSTER_DIFFERS;
    return roster->state == ROSTER_IS_STALE ? "a class that has changed" : awaited[heading.kind];
}

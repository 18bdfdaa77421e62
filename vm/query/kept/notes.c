/* Where the VM has no answer yet, the builder makes code that suits any. So that binds it to nothing. */
#include "vm/query/kept/notes.h"

#include "vm/classfile/constant_pool.h"
#include "vm/heap/handles.h"
#include "vm/support/containers.h"

static void note(Conditions *conditions, Condition condition) {
    if (condition.answers.things[0].kind != THING_NONE)
        hmputs(conditions->noted, (__typeof__(*conditions->noted)){condition});
}

#define NOTE(kind, number, answer, ...) \
    note(conditions, (Condition){CONDITION_##kind, (uint32_t)(number), {__VA_ARGS__}, {{answer}}})

static Thing truth_thing(bool is_true) {
    return is_true ? number_thing(true) : (Thing){0};
}

void note_query_is_ready(Conditions *conditions, bool answer, const Class *class) {
    NOTE(READY, 0, truth_thing(answer), class_thing(class));
}

void note_query_field(Conditions *conditions, FieldFacts answer, Query *query, const Field *field) {
    NOTE(TRUSTED, 0, truth_thing(answer.is_trusted), field_thing(field));
}

void note_query_is_subtype(Conditions *conditions, bool answer, const Class *class, const Class *target) {
    if (class != target)
        NOTE(SUBTYPE, 0, number_thing(answer), class_thing(class), class_thing(target));
}

void note_query_well_known(Conditions *conditions, Class *answer, WellKnown which) {
    NOTE(WELL_KNOWN, which, class_thing(answer));
}

void note_query_pool_class(Conditions *conditions, Class *answer, const RegisterCode *user, unsigned index) {
    NOTE(POOL_CLASS, index, class_thing(answer), method_thing(user->method));
}

static bool is_primitive_descriptor(const Symbol *descriptor) {
    return descriptor->length == 1;
}

/* A number that is in the pool is covered by the fingerprint. One that the program computed cannot be loaded
 * from anywhere, so it is in the code. */
void note_query_pool_constant(Conditions *conditions, bool answer, Query *query, const RegisterCode *user,
                              unsigned index, Value *result) {
    const ClassFile *file = user->source->file;
    uint8_t tag = pool_tag(file, index);
    if (!answer || (tag >= JVM_CONSTANT_Integer && tag <= JVM_CONSTANT_Double))
        return;
    if (tag == JVM_CONSTANT_Dynamic && is_primitive_descriptor(pool_member(file, index).descriptor))
        conditions->is_tied = true;
    else
        NOTE(POOL_OBJECT, index, value_thing(TYPE_REFERENCE, *result), method_thing(user->method));
}

void note_query_thrown_class(Conditions *conditions, Class *answer, RuntimeCall thrower) {
    NOTE(THROWN, thrower, class_thing(answer));
}

void note_query_array_class(Conditions *conditions, Class *answer, const Class *element) {
    NOTE(ARRAY_CLASS, 0, class_thing(answer), class_thing(element));
}

void note_query_primitive_array_class(Conditions *conditions, Class *answer, JavaType type) {
    NOTE(PRIMITIVE_ARRAY, type, class_thing(answer));
}

void note_query_declared_class(Conditions *conditions, Class *answer, const Class *user, const char *at) {
    NOTE(DECLARED, 0, class_thing(answer), class_thing(user));
}

void note_query_select(Conditions *conditions, Method *answer, const Class *class, Method *method) {
    NOTE(SELECTED, 0, method_thing(answer), class_thing(class), method_thing(method));
}

void note_query_only_target(Conditions *conditions, Method *answer, Query *query, const Class *class,
                            Method *method) {
    NOTE(ONLY_TARGET, 0, method_thing(answer), class_thing(class), method_thing(method));
}

void note_query_only_subtype(Conditions *conditions, Class *answer, Query *query, const Class *class) {
    NOTE(ONLY_SUBTYPE, 0, class_thing(answer), class_thing(class));
}

void note_query_object(Conditions *conditions, ObjectFacts answer, Query *query, Ref object) {
    if (class_is_array(answer.class) && answer.length != LENGTH_IS_WITHHELD)
        NOTE(LENGTH, 0, number_thing((uint64_t)answer.length), object_thing(object));
}

void note_query_constant_field(Conditions *conditions, bool answer, Query *query, const Field *field,
                               Ref holder, Value *result) {
    conditions->is_tied |= query->has_seen_data;
    if (answer)
        NOTE(FIELD_VALUE, 0, value_thing(field->type, *result), field_thing(field), object_thing(holder));
}

void note_query_stable_element(Conditions *conditions, bool answer, Query *query, Ref array, int32_t index,
                               JavaType type, Value *result) {
    if (answer)
        NOTE(ELEMENT, index, value_thing(type, *result), object_thing(array));
}

void note_query_box(Conditions *conditions, bool answer, const Class *class, BoxFacts *facts) {
    if (answer)
        note(conditions, (Condition){CONDITION_BOX, .subjects = {class_thing(class)},
                                     .answers = {{field_thing(facts->value), object_thing(facts->cache)}}});
}

void note_query_string_field(Conditions *conditions, Field *answer, StringField which) {
    NOTE(STRING_FIELD, which, field_thing(answer));
}

void note_query_downcall(Conditions *conditions, bool answer, Ref entry_point, CShape *shape) {
    if (answer)
        note(conditions, (Condition){CONDITION_DOWNCALL, .subjects = {object_thing(entry_point)},
                                     .answers = shape_answers(shape)});
}

void note_query_handle_target(Conditions *conditions, Method *answer, Ref method_handle) {
    NOTE(HANDLE_TARGET, 0, method_thing(answer), object_thing(method_handle));
}

void note_query_member_target(Conditions *conditions, Method *answer, Ref member_name) {
    NOTE(MEMBER_TARGET, 0, method_thing(answer), object_thing(member_name));
}

void note_query_call_target(Conditions *conditions, const CallTarget *answer, Query *query,
                            const RegisterCode *code, uint32_t position) {
    note(conditions,
         (Condition){CONDITION_CALL, position, {method_thing(code->method)}, call_answers(answer)});
}

void note_query_linked_field(Conditions *conditions, Field *answer, const RegisterCode *code,
                             uint32_t position) {
    NOTE(FIELD, position, field_thing(answer), method_thing(code->method));
}

/* These become conditions only if the code tests for the class, and no other leads to it. */
void note_query_type_profile(Conditions *conditions, TypeProfile answer, const RegisterCode *code,
                             uint32_t position) {
    for (size_t i = 0; i < PROFILED_CLASSES && answer.classes[i]; i++) {
        NOTE(LOOKALIKE, 0, class_thing(answer.classes[i]));
        if (!answer.classes[i]->is_permanent)
            arrput(conditions->held, handle_new(answer.classes[i]->mirror));
    }
}

/* Putting a condition's question to this run. */
#include "vm/interp/early_linking.h"
#include "vm/query/answers.h"
#include "vm/query/kept/condition.h"
#include "vm/support/digest.h"

/* Null is a number, so that it differs from having no answer. */
Thing value_thing(JavaType type, Value value) {
    if (type == TYPE_REFERENCE && value.ref)
        return object_thing(value.ref);
    return number_thing(type_size_shift(type) == 3 ? value.bits : (uint32_t)value.i);
}

/* The builder does not look at the method of a method handle primitive. */
ConditionAnswers call_answers(const CallTarget *target) {
    if (!target)
        return (ConditionAnswers){0};
    return (ConditionAnswers){
        {number_thing(target->kind), method_thing(target->kind <= CALL_INTERFACE ? target->method : NULL),
         object_thing(ref_encode(target->appendix)), class_thing(target->receiver_interface)}};
}

ConditionAnswers shape_answers(const CShape *shape) {
    Digester digester = digester_new();
    digester_add(&digester, shape, sizeof *shape);
    Digest digest = digester_finish(&digester);
    uint64_t halves[2];
    memcpy(halves, &digest, sizeof halves);
    return (ConditionAnswers){{number_thing(halves[0]), number_thing(halves[1])}};
}

static Thing ask_of_class(Query *query, const Condition *condition, Class *class) {
    void *other = thing_pointer(condition->subjects[1]);
    switch (condition->kind) {
    case CONDITION_READY: return number_thing(answer_is_ready(class));
    case CONDITION_SUBTYPE: return number_thing(answer_is_subtype(class, other));
    case CONDITION_SELECTED: return method_thing(answer_select(class, other));
    case CONDITION_ONLY_TARGET: return method_thing(answer_only_target(query, class, other));
    case CONDITION_ONLY_SUBTYPE: return class_thing(answer_only_subtype(query, class));
    default: return class_thing(early_array_class(query->thread, class));
    }
}

static Thing ask_of_object(Query *query, const Condition *condition, Ref object) {
    switch (condition->kind) {
    case CONDITION_LENGTH: return number_thing((uint64_t)answer_object(query, object).length);
    case CONDITION_HANDLE_TARGET: return method_thing(answer_handle_target(object));
    case CONDITION_MEMBER_TARGET: return method_thing(answer_member_target(object));
    default: {
        JavaType type = object_class(ref_decode(object))->element_type;
        Value value;
        bool is_set = answer_stable_element(query, object, (int32_t)condition->number, type, &value);
        return is_set ? value_thing(type, value) : (Thing){0};
    }
    }
}

static Thing ask_of_field(Query *query, const Condition *condition, const Field *field) {
    if (condition->kind == CONDITION_TRUSTED)
        return number_thing(answer_field(query, field).is_trusted);
    Value value;
    bool is_constant = answer_constant_field(query, field, (Ref)condition->subjects[1].word, &value);
    return is_constant ? value_thing(field->type, value) : (Thing){0};
}

static ConditionAnswers ask_of_code(Query *query, const Condition *condition, RegisterCode *code) {
    uint32_t number = condition->number;
    if (condition->kind == CONDITION_POOL_CLASS)
        return (ConditionAnswers){{class_thing(answer_pool_class(code, number))}};
    if (condition->kind == CONDITION_POOL_OBJECT) {
        early_resolve_constant(query->thread, code, number);
        Value value;
        bool is_resolved = answer_pool_constant(query, code, number, &value);
        return (ConditionAnswers){{is_resolved ? value_thing(TYPE_REFERENCE, value) : (Thing){0}}};
    }
    early_link(query->thread, code, number);
    return condition->kind == CONDITION_CALL ? call_answers(profile_call_target(code, number))
                                             : (ConditionAnswers){{field_thing(profile_field(code, number))}};
}

static Thing ask_of_library(const Condition *condition) {
    switch (condition->kind) {
    case CONDITION_WELL_KNOWN: return class_thing(answer_well_known(condition->number));
    case CONDITION_STRING_FIELD: return field_thing(answer_string_field(condition->number));
    case CONDITION_THROWN: return class_thing(answer_thrown_class(condition->number));
    default: return class_thing(answer_primitive_array_class((JavaType)condition->number));
    }
}

ConditionAnswers condition_ask(Query *query, const Condition *condition) {
    Thing subject = condition->subjects[0];
    BoxFacts box;
    if (condition->kind == CONDITION_BOX && answer_box(thing_pointer(subject), &box))
        return (ConditionAnswers){{field_thing(box.value), object_thing(box.cache)}};
    if (condition->kind == CONDITION_BOX)
        return (ConditionAnswers){0};
    CShape shape;
    if (condition->kind == CONDITION_DOWNCALL)
        return answer_downcall((Ref)subject.word, &shape) ? shape_answers(&shape) : (ConditionAnswers){0};
    switch (subject.kind) {
    case THING_CLASS: return (ConditionAnswers){{ask_of_class(query, condition, thing_pointer(subject))}};
    case THING_OBJECT: return (ConditionAnswers){{ask_of_object(query, condition, (Ref)subject.word)}};
    case THING_FIELD: return (ConditionAnswers){{ask_of_field(query, condition, thing_pointer(subject))}};
    case THING_METHOD: {
        RegisterCode *code = early_register_code(query->thread, thing_pointer(subject));
        return code ? ask_of_code(query, condition, code) : (ConditionAnswers){0};
    }
    default: return (ConditionAnswers){{ask_of_library(condition)}};
    }
}

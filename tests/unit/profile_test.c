/* What the interpreter tells a compiler, and takes back from it: profiles, alarms, liveness, resumed frames.
 * The subjects are small methods of the class library that run without it having booted. */
#include "classlib-glue/boot/jdk.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/heap.h"
#include "vm/interp/interpreter.h"
#include "vm/interp/profile.h"
#include "vm/link/boot_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/thread/thread.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { CALLS_BETWEEN_ALARMS = 3, BACK_EDGES_BETWEEN_ALARMS = 10, MAX_REGISTERS = 64 };

static Thread *thread;
static unsigned call_alarms, loop_alarms;
static uint32_t hot_position;

static void method_is_hot(Thread *hot_thread, RegisterCode *code) {
    call_alarms++;
    profile_set_alarm(code, CALLS_BETWEEN_ALARMS, BACK_EDGES_BETWEEN_ALARMS);
}

static bool loop_is_hot(Thread *hot_thread, RegisterCode *code, uint32_t position, Tier running) {
    loop_alarms++;
    hot_position = position;
    profile_set_alarm(code, CALLS_BETWEEN_ALARMS, BACK_EDGES_BETWEEN_ALARMS);
    return false;
}

static int start_vm(void **state) {
    static const CompilerHooks hooks = {.method_is_hot = method_is_hot, .loop_is_hot = loop_is_hot};
    compiler_hooks = &hooks;
    free(jdk_find_libraries(LUNGO_HOME));
    boot_classes_open(LUNGO_HOME);
    heap_initialize();
    thread = thread_attach(false);
    known_classes_initialize(thread);
    return 0;
}

static Class *class_named(const char *name) {
    return class_load(thread, &boot_loader, symbol_of(name));
}

static RegisterCode *code_of(const char *class_name, const char *name, const char *descriptor) {
    Method *method = class_declared_method(class_named(class_name), symbol_of(name), symbol_of(descriptor));
    assert_non_null(method);
    return method_register_code(thread, method);
}

static uint32_t position_of(const RegisterCode *code, Operation op) {
    for (uint32_t position = 0; position < code->length; position++)
        if (code->instructions[position].op == op)
            return position;
    fail_msg("no %s", operation_info[op].name);
    return 0;
}

static Value new_instance(const char *class_name) {
    return object_value(instance_new(thread, class_named(class_name)));
}

#define CALL(code, ...) interpreter_call(thread, (code)->method, (Value[]){__VA_ARGS__})

static void loops_count_and_sound_alarms(void **state) {
    RegisterCode *code = code_of("java/util/Arrays", "fill", "([II)V");
    Array *array = array_new_primitive(thread, TYPE_INT, 25);
    loop_alarms = 0;
    CALL(code, object_value(array), int_value(7));
    assert_int_equal(((int32_t *)array->data)[24], 7);
    assert_int_equal(profile_heat(code).back_edges, 25);
    assert_int_equal(loop_alarms, 2);
    assert_int_equal(hot_position, position_of(code, OP_IF_GE));
    assert_int_equal(profile_branch(code, hot_position).taken, 1);
    assert_int_equal(profile_branch(code, hot_position).not_taken, 25);
}

static void calls_from_java_count_and_sound_alarms(void **state) {
    RegisterCode *caller = code_of("java/lang/Integer", "max", "(II)I");
    RegisterCode *callee = code_of("java/lang/Math", "max", "(II)I");
    uint32_t call = position_of(caller, OP_INVOKE_STATIC);
    callee->method->holder->state = CLASS_READY; /* Its initializer needs the library. */
    assert_null(profile_call_target(caller, call));
    call_alarms = 0;
    for (int i = 0; i <= 2 * CALLS_BETWEEN_ALARMS; i++)
        assert_int_equal(CALL(caller, int_value(i), int_value(-1)).i, i);
    assert_ptr_equal(profile_call_target(caller, call)->method, callee->method);
    assert_int_equal(profile_heat(callee).calls, 2 * CALLS_BETWEEN_ALARMS + 1);
    assert_int_equal(call_alarms, 3 + 3);
}

static void receivers_are_counted_by_class(void **state) {
    static const char *const names[] = {"java/lang/Object", "java/util/Random", "java/lang/Thread",
                                        "java/lang/Throwable"};
    RegisterCode *code = code_of("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t calls = 0; calls < 5 + i; calls++)
            assert_false(CALL(code, new_instance(names[i]), VOID_VALUE).i);
    TypeProfile profile = profile_types(code, position_of(code, OP_INVOKE_VIRTUAL));
    for (size_t i = 0; i < PROFILED_CLASSES; i++) {
        assert_ptr_equal(profile.classes[i], class_named(names[i]));
        assert_int_equal(profile.counts[i], 5 + i);
    }
    assert_int_equal(profile.other_count, 8);
    assert_false(profile.saw_null);
}

static void type_checks_and_fields_are_recorded(void **state) {
    RegisterCode *code = code_of("java/lang/Integer", "equals", "(Ljava/lang/Object;)Z");
    Value zero = new_instance("java/lang/Integer");
    uint32_t check = position_of(code, OP_INSTANCE_OF), read = position_of(code, OP_GET_FIELD);
    assert_false(CALL(code, zero, VOID_VALUE).i);
    assert_true(profile_types(code, check).saw_null);
    assert_null(profile_field(code, read));
    assert_true(CALL(code, zero, zero).i);
    assert_int_equal(profile_types(code, check).counts[0], 1);
    assert_string_equal(profile_field(code, read)->info->name->text, "value");
}

static void switches_count_each_case(void **state) {
    RegisterCode *code = code_of("java/util/Formatter$Conversion", "isGeneral", "(C)Z");
    uint32_t position = position_of(code, OP_SWITCH);
    SwitchTable table = instruction_switch(code, &code->instructions[position]);
    for (const char *letter = "ss?"; *letter; letter++)
        assert_int_equal(CALL(code, int_value(*letter)).i, *letter == 's');
    for (uint32_t i = 0; i < table.count; i++)
        assert_int_equal(profile_switch(code, position, i), table.keys[i] == 's' ? 2 : 0);
    assert_int_equal(profile_switch(code, position, table.count), 1);
}

static void arguments_die_at_their_last_use(void **state) {
    RegisterCode *code = code_of("java/lang/Long", "sum", "(JJ)J");
    JavaType types[MAX_REGISTERS];
    uint64_t live;
    assert_int_equal(code->length, 2);
    assert_int_equal(*live_before(code, 0), 0b11);
    live_across(code, 0, &live);
    assert_int_equal(live, 0);
    live_types(code, 1, types);
    assert_int_equal(types[0], TYPE_VOID);
    assert_int_equal(types[code->instructions[0].a], TYPE_LONG);
}

/* Resumes Long.sum(40, 2), as if Long.min had called it. Resuming uses up the registers. */
static Value resume_sum(ResumeMode mode, Value result) {
    RegisterCode *outer = code_of("java/lang/Long", "min", "(JJ)J");
    RegisterCode *inner = code_of("java/lang/Long", "sum", "(JJ)J");
    Value dead[MAX_REGISTERS] = {0}, operands[MAX_REGISTERS] = {long_value(40), long_value(2)};
    const ResumedFrame frames[] = {{outer->method, position_of(outer, OP_INVOKE_STATIC), dead},
                                   {inner->method, 0, operands}};
    return interpreter_resume(thread, &(Resumption){frames, 2, mode, result});
}

static void frames_resume_in_each_mode(void **state) {
    RegisterCode *outer = code_of("java/lang/Long", "min", "(JJ)J");
    RegisterCode *inner = code_of("java/lang/Long", "sum", "(JJ)J");
    uint32_t call = position_of(outer, OP_INVOKE_STATIC);
    assert_int_equal(resume_sum(RESUME_BEFORE, VOID_VALUE).j, 42);
    assert_int_equal(resume_sum(RESUME_AFTER, long_value(5)).j, 5);
    assert_false(profile_has_thrown(outer, call));

    Object *exception = thread->exception = value_object(new_instance("java/lang/Throwable"));
    resume_sum(RESUME_THROWING, VOID_VALUE);
    assert_ptr_equal(exception_take(thread), exception);
    assert_true(profile_has_thrown(inner, 0) && profile_has_thrown(outer, call));
    assert_null(thread->top_frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_count_and_sound_alarms),
        cmocka_unit_test(calls_from_java_count_and_sound_alarms),
        cmocka_unit_test(receivers_are_counted_by_class),
        cmocka_unit_test(type_checks_and_fields_are_recorded),
        cmocka_unit_test(switches_count_each_case),
        cmocka_unit_test(arguments_die_at_their_last_use),
        cmocka_unit_test(frames_resume_in_each_mode),
    };
    return cmocka_run_group_tests(tests, start_vm, NULL);
}

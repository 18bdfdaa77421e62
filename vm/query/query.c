/* Queries about classes, methods and the compile itself. */
#include "vm/query/answers.h"

#include "vm/classfile/descriptor.h"
#include "vm/classlib_hooks.h"
#include "vm/code/compiled_code.h"
#include "vm/heap/handles.h"
#include "vm/interp/debugging.h"
#include "vm/link/class_init.h"
#include "vm/link/hierarchy.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/options/compile_commands.h"
#include "vm/query/disclosure.h"
#include "vm/support/containers.h"
#include "vm/support/jdk_release.h"
#include "vm/support/low_memory.h"
#include "vm/thread/processors.h"
#include "vm/thread/safepoint.h"

Query query_begin(Thread *thread) {
    return (Query){thread, .epoch = code_epoch};
}

bool query_install(Query *query, CodeDescription *description) {
    Assumption *assumptions = query->assumptions;
    query->assumptions = NULL;
    description->classes = query->classes;
    query->classes = NULL;
    description->epoch = query->epoch;
    return code_install(query->thread, description, assumptions);
}

void query_end(Query *query) {
    for (ptrdiff_t i = 0; i < arrlen(query->pinned); i++)
        handle_free(query->pinned[i]);
    arrfree(query->pinned);
    arrfree(query->assumptions);
    arrfree(query->classes);
    arrfree(query->literals);
}

void query_pin_class(Query *query, const Class *class) {
    if (!class->is_permanent)
        arrput(query->pinned, handle_new(class->mirror));
    if (!class->is_permanent || query->epoch > 0)
        arrput(query->classes, class);
}

bool query_is_unloading(const Method *method) {
    return method->holder->is_unloading;
}

void query_poll(Query *query) {
    if (thread_must_poll(query->thread))
        thread_poll(query->thread);
}

static bool is_leaf(const Class *class) {
    if (class_is_array(class))
        return class->shape == SHAPE_PRIMITIVE_ARRAY || is_leaf(class->element_class);
    return class->access & JVM_ACC_FINAL;
}

ClassFacts answer_class(const Class *class) {
    return (ClassFacts){
        .name = class->name->text,
        .super = class->super,
        .element_class = class_is_array(class) ? class->element_class : NULL,
        .element_type = class_is_array(class) ? class->element_type : TYPE_VOID,
        .cell_kind = class->cell_kind,
        .depth = class->depth,
        .instance_size = class->instance_size,
        .access = class->access,
        .mirror = ref_encode(class->mirror),
        .is_interface = class_is_interface(class),
        .is_primitive = class_is_primitive(class),
        .is_leaf = is_leaf(class),
        .has_finalizer = class->has_finalizer,
        .is_plain = class->shape == SHAPE_INSTANCE && !class_is_subtype(class, known_classes[KNOWN_THREAD]),
    };
}

bool answer_is_ready(const Class *class) {
    return class_is_ready(class);
}

static uint16_t commanded_marks(const Method *method) {
    const MemberInfo *info = method->info;
    unsigned commands =
        compile_commands_for(method->holder->name->text, info->name->text, info->descriptor->text);
    bool is_empty = method->code && method->code->length == 1 && method->result_type == TYPE_VOID &&
                    !(info->access & JVM_ACC_SYNCHRONIZED);
    return (commands & (COMMAND_EXCLUDE | COMMAND_LEFT_OUT) ? MARK_EXCLUDED : 0) |
           (commands & (COMMAND_EXCLUDE | COMMAND_DONT_INLINE) ? MARK_DONT_INLINE : 0) |
           (commands & COMMAND_INLINE ? MARK_FORCE_INLINE : 0) |
           (commands & COMMAND_BLACKHOLE && is_empty && method_is_static(method) ? MARK_BLACKHOLE : 0);
}

MethodFacts answer_method(const Method *method) {
    const CompiledCode *compiled = method->compiled;
    RegisterCode *code = method->builtin ? NULL : method->code;
    const Routine *routine = classlib_hooks.find_routine(method);
    return (MethodFacts){
        .routine = routine && routine->use > ROUTINE_FOR_INTERPRETER ? routine : NULL,
        .holder = method->holder,
        .name = method->info->name->text,
        .descriptor = method->info->descriptor->text,
        .result_descriptor = descriptor_result(method->info->descriptor),
        .code = code && !code->counts_locks ? code : NULL,
        .argument_types = method->argument_types,
        .argument_count = method->argument_count,
        .marks = method->info->marks | commanded_marks(method),
        .result_type = method->result_type,
        .is_static = method_is_static(method),
        .is_in_library = method_is_stock(method),
        .only_passes_call_on = classlib_hooks.only_passes_call_on(method),
        .dispatch_index = method->dispatch_index,
        .compiled_weight =
            compiled && compiled->description.tier == TIER_PEAK ? compiled->description.weight : 0,
    };
}

bool answer_is_subtype(const Class *class, const Class *target) {
    return class_is_subtype(class, target);
}

Class *answer_well_known(WellKnown which) {
    static const KnownClass ids[] = {KNOWN_OBJECT, KNOWN_CLASS, KNOWN_THREAD, KNOWN_THROWABLE};
    return known_classes[ids[which]];
}

Class *answer_pool_class(const RegisterCode *user, unsigned index) {
    return resolved_class(user->source->file, index);
}

bool answer_pool_constant(Query *query, const RegisterCode *user, unsigned index, Value *result) {
    if (!resolved_constant(user->source->file, index, result))
        return false;
    disclosure_note_constant(query, user->source->file, index, *result);
    return true;
}

const CallTarget *answer_call_target(Query *query, const RegisterCode *code, uint32_t position) {
    const CallTarget *target = profile_call_target(code, position);
    const Instruction *call = &code->instructions[position];
    if (target && call->op == OP_INVOKE_DYNAMIC)
        disclosure_note_call_site(query, code->source->file, (unsigned)call->x, target->appendix);
    return target;
}

Class *answer_thrown_class(RuntimeCall thrower) {
    static const KnownClass kinds[RUNTIME_CALL_COUNT] = {
        [RUNTIME_THROW_NULL] = EXC_NULL_POINTER, [RUNTIME_THROW_DIVISION] = EXC_ARITHMETIC,
        [RUNTIME_THROW_INDEX] = EXC_ARRAY_INDEX, [RUNTIME_THROW_CAST] = EXC_CLASS_CAST,
        [RUNTIME_THROW_STORE] = EXC_ARRAY_STORE,
    };
    return known_classes[kinds[thrower]];
}

Class *answer_array_class(const Class *element) {
    return element->array_class;
}

Class *answer_primitive_array_class(JavaType type) {
    return primitive_array_classes[type];
}

Class *answer_declared_class(const Class *user, const char *at) {
    if (at[0] == '[') {
        if (at[1] != '[' && at[1] != 'L')
            return primitive_array_classes[type_of_letter(at[1])];
        Class *element = answer_declared_class(user, at + 1);
        return element ? element->array_class : NULL;
    }
    const Symbol *name =
        at[0] == 'L' ? symbol_find(at + 1, (size_t)(descriptor_skip_type(at) - at) - 2) : NULL;
    Class *class = name ? loader_find_loaded(user->loader, name) : NULL;
    return class && !class_is_interface(class) ? class : NULL;
}

const char *answer_next_descriptor(const char *at) {
    return descriptor_skip_type(at);
}

Method *answer_select(const Class *class, Method *method) {
    if (class_is_interface(class) || !class_is_subtype(class, method->holder))
        return NULL;
    return method_select(class, method);
}

Method *answer_only_target(Query *query, const Class *class, Method *method) {
    Method *target = answer_select(class, method);
    if (!target || target->is_overridden || class_is_interface(target->holder) ||
        target->info->access & JVM_ACC_ABSTRACT || target->dispatch_index == NO_DISPATCH)
        return NULL;
    arrput(query->assumptions, ((Assumption){NOT_OVERRIDDEN, target->holder, target}));
    return target;
}

Class *answer_only_subtype(Query *query, const Class *class) {
    if (class_is_interface(class) || class_is_array(class) || !(class->access & JVM_ACC_ABSTRACT))
        return NULL;
    hierarchy_lock(query->thread);
    Class *subtype = hierarchy_only_concrete_subtype(class);
    hierarchy_unlock();
    if (subtype) {
        query_pin_class(query, subtype);
        arrput(query->assumptions, ((Assumption){ONLY_CONCRETE_SUBTYPE, class, subtype}));
    }
    return subtype;
}

Tier query_tier(const Method *method, int32_t loop_position) {
    const CompiledCode *code =
        loop_position == METHOD_ENTRY ? method->compiled : code_for_loop(method, (uint32_t)loop_position);
    return code ? code->description.tier : TIER_INTERPRETER;
}

void query_evict(Thread *thread) {
    code_evict_dormant(thread);
}

void query_wake(Thread *thread, const Method *method) {
    code_wake(thread, method);
}

bool answer_has_breakpoint(const RegisterCode *code, uint32_t position) {
    return marker_has_breakpoint(&code->instructions[position]);
}

uint32_t answer_bytecode_size(const Method *method) {
    return code_attribute(method->info).bytecode.length;
}

int query_processor_count(void) {
    return processor_count();
}

int answer_jdk_release(void) {
    return jdk_release;
}

bool answer_is_debuggable(void) {
    return is_debuggable;
}

uint32_t query_exit_count(const Method *method) {
    const CompiledCode *compiled = method->compiled;
    return compiled ? compiled->exit_count : 0;
}

Ref *query_new_constant_table(uint32_t count) {
    return low_alloc(count * sizeof(Ref));
}

uint32_t query_card_table(void) {
    return low_address(card_table);
}

Thread *query_attach_thread(void) {
    return thread_attach(true);
}

void query_outside(Thread *thread, void (*work)(void *context), void *context) {
    thread_enter_safe(thread);
    work(context);
    thread_leave_safe(thread);
    thread_await_resume(thread);
}

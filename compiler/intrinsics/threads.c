/* The current thread, and what virtual threads and scoped values keep with it. */
#include "compiler/intrinsics/intrinsics.h"

static IrNode *new_load(Builder *builder, int offset) {
    IrNode *load = ir_new_node(builder->graph, IR_LOAD_THREAD, TYPE_REFERENCE, 0, NULL);
    load->number = offset;
    return load;
}

static bool build_thread(Builder *builder, IntrinsicCall *call, IrNode *thread) {
    thread->facts = some_instance_of(builder, THE_THREAD_CLASS);
    call->result = build(builder, thread);
    return true;
}

static bool current_thread(Builder *builder, IntrinsicCall *call) {
    return build_thread(builder, call,
                        may_change_thread(builder)
                            ? new_load(builder, THREAD_CURRENT)
                            : ir_new_node(builder->graph, IR_CURRENT_THREAD, TYPE_REFERENCE, 0, NULL));
}

static bool carrier_thread(Builder *builder, IntrinsicCall *call) {
    return build_thread(builder, call, new_load(builder, THREAD_OBJECT));
}

static bool scoped_value_cache(Builder *builder, IntrinsicCall *call) {
    call->result = build(builder, new_load(builder, THREAD_SCOPED_VALUE_CACHE));
    return true;
}

/* The value is the last argument. */
static bool store_member(Builder *builder, IntrinsicCall *call) {
    if (call->variant == THREAD_CURRENT && !may_change_thread(builder))
        return false;
    IrNode *store = IR_NODE(builder->graph, IR_STORE_THREAD, TYPE_VOID,
                            call->arguments[call->method->argument_count - 1]);
    store->number = call->variant;
    build(builder, store);
    return true;
}

static bool do_nothing(Builder *builder, IntrinsicCall *call) {
    return true;
}

const Intrinsic thread_intrinsics[] = {
    {"java/lang/Thread", "currentThread", NULL, current_thread},
    {"java/lang/Thread", "currentCarrierThread", NULL, carrier_thread},
    {"java/lang/Thread", "setCurrentThread", NULL, store_member, THREAD_CURRENT},
    {"java/lang/Thread", "scopedValueCache", NULL, scoped_value_cache},
    {"java/lang/Thread", "setScopedValueCache", NULL, store_member, THREAD_SCOPED_VALUE_CACHE},
    {"java/lang/VirtualThread", "notifyJvmtiStart", NULL, do_nothing},
    {"java/lang/VirtualThread", "notifyJvmtiUnmount", NULL, do_nothing},
    {"java/lang/VirtualThread", "notifyJvmtiHideFrames", NULL, do_nothing},
    {"java/lang/VirtualThread", "notifyJvmtiDisableSuspend", NULL, do_nothing},
    {0},
};

/* What agents may ask for. Any number of them can have the same capability. */
#include "classlib-glue/jvmti/capabilities.h"

#include "classlib-glue/jvmti/agents.h"
#include "vm/interp/debugging.h"
#include "vm/support/jdk_release.h"

static const jvmtiCapabilities at_any_time = {
    .can_tag_objects = 1,
    .can_generate_object_free_events = 1,
    .can_generate_garbage_collection_events = 1,
    .can_generate_monitor_events = 1,
    .can_get_owned_monitor_info = 1,
    .can_get_owned_monitor_stack_depth_info = 1,
    .can_get_current_contended_monitor = 1,
    .can_get_current_thread_cpu_time = 1,
    .can_get_thread_cpu_time = 1,
    .can_signal_thread = 1,
    .can_suspend = 1,
    .can_get_bytecodes = 1,
    .can_get_constant_pool = 1,
    .can_get_line_numbers = 1,
    .can_get_source_debug_extension = 1,
    .can_get_source_file_name = 1,
    .can_get_synthetic_attribute = 1,
    .can_maintain_original_method_order = 1,
    .can_generate_all_class_hook_events = 1,
    .can_redefine_classes = 1,
    .can_redefine_any_class = 1,
    .can_retransform_classes = 1,
    .can_retransform_any_class = 1,
    .can_set_native_method_prefix = 1,
};

/* These need debuggable code, and so some agent must have asked for one of them before any code ran. */
static const jvmtiCapabilities for_debuggers = {
    .can_access_local_variables = 1,
    .can_generate_breakpoint_events = 1,
    .can_generate_exception_events = 1,
    .can_generate_field_access_events = 1,
    .can_generate_field_modification_events = 1,
    .can_generate_frame_pop_events = 1,
    .can_generate_method_entry_events = 1,
    .can_generate_method_exit_events = 1,
    .can_generate_single_step_events = 1,
};

typedef unsigned __int128 Bits;
_Static_assert(sizeof(Bits) == sizeof(jvmtiCapabilities), "each capability is a bit");

static const Bits for_virtual_threads = (Bits)1 << VIRTUAL_THREADS_CAPABILITY_BIT;

bool agents_follow_virtual_threads;

static Bits bits_of(const jvmtiCapabilities *capabilities) {
    Bits bits;
    memcpy(&bits, capabilities, sizeof bits);
    return bits;
}

static jvmtiError store_bits(jvmtiCapabilities *capabilities, Bits bits) {
    REQUIRE(capabilities, NULL_POINTER);
    memcpy(capabilities, &bits, sizeof bits);
    return JVMTI_ERROR_NONE;
}

bool environment_supports_virtual_threads(const Environment *environment) {
    return bits_of(&environment->capabilities) & for_virtual_threads;
}

static Bits potential(void) {
    bool can_debug = jvmti_phase == JVMTI_PHASE_ONLOAD || is_debuggable;
    bool can_follow = jdk_release >= 21 && (can_debug || agents_follow_virtual_threads);
    return bits_of(&at_any_time) | (can_debug ? bits_of(&for_debuggers) : 0) |
           (can_follow ? for_virtual_threads : 0);
}

static jvmtiError GetPotentialCapabilities(jvmtiEnv *env, jvmtiCapabilities *capabilities) {
    return store_bits(capabilities, potential());
}

static jvmtiError GetCapabilities(jvmtiEnv *env, jvmtiCapabilities *capabilities) {
    return store_bits(capabilities, bits_of(&environment_of(env)->capabilities));
}

static jvmtiError AddCapabilities(jvmtiEnv *env, const jvmtiCapabilities *wanted) {
    REQUIRE(wanted, NULL_POINTER);
    REQUIRE(!(bits_of(wanted) & ~potential()), NOT_AVAILABLE);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD && bits_of(wanted) & bits_of(&for_debuggers))
        is_debuggable = true;
    if (bits_of(wanted) & for_virtual_threads)
        agents_follow_virtual_threads = true;
    jvmtiCapabilities *own = &environment_of(env)->capabilities;
    return store_bits(own, bits_of(own) | bits_of(wanted));
}

static jvmtiError RelinquishCapabilities(jvmtiEnv *env, const jvmtiCapabilities *unwanted) {
    REQUIRE(unwanted, NULL_POINTER);
    jvmtiCapabilities *own = &environment_of(env)->capabilities;
    return store_bits(own, bits_of(own) & ~bits_of(unwanted));
}

void jvmti_add_capability_functions(JvmtiTable *table) {
    table->GetPotentialCapabilities = GetPotentialCapabilities;
    table->GetCapabilities = GetCapabilities;
    table->AddCapabilities = AddCapabilities;
    table->RelinquishCapabilities = RelinquishCapabilities;
}

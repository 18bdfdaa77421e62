/* Changing a CallSite's target, and the natives that have nothing to do in Lungo. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/invoke/member_name.h"
#include "vm/code/dependencies.h"

#define SET_TARGET "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"
#define CONTEXT HANDLE_NATIVES "$CallSiteContext"

BUILTIN(HANDLE_NATIVES, "setCallSiteTargetNormal", SET_TARGET, set_target) {
    dependencies_set_call_site_target(thread, value_object(arguments[0]), classlib_layout.call_site_target,
                                      value_object(arguments[1]));
    return VOID_VALUE;
}

BUILTIN(HANDLE_NATIVES, "setCallSiteTargetVolatile", SET_TARGET, set_target_volatile) {
    set_target(thread, arguments);
    atomic_thread_fence(memory_order_seq_cst);
    return VOID_VALUE;
}

/* A context is where a VM may list the code that depends on a call site. Lungo lists it elsewhere, so a
 * call site needs neither a context nor the Cleaner that would free it. */
BUILTIN(CONTEXT, "make", "(Ljava/lang/invoke/CallSite;)L" CONTEXT ";", make_no_context) {
    return object_value(NULL);
}

/* Builtins are bound when their class is defined. */
BUILTIN(HANDLE_NATIVES, "registerNatives", "()V", register_no_natives) {
    return VOID_VALUE;
}

/* Linking (JVMS 5.4) and running <clinit> at most once (JVMS 5.5).
 * Both return false with an exception pending if they fail. */
#pragma once

#include "vm/link/class.h"

MUST_CHECK bool class_link(Thread *thread, Class *class);

/* Also returns true, with the class not yet CLASS_READY, on the thread that is running its initializer. */
MUST_CHECK bool class_run_initializer(Thread *thread, Class *class);

static inline bool class_is_ready(const Class *class) {
    return atomic_load_explicit(&class->state, memory_order_acquire) == CLASS_READY;
}

MUST_CHECK static inline bool class_initialize(Thread *thread, Class *class) {
    return LIKELY(class_is_ready(class)) || class_run_initializer(thread, class);
}

/* Who may use what (JVMS 5.4.4). */
#pragma once

#include "vm/link/class.h"

bool classes_share_package(const Class *one, const Class *other);
bool class_is_accessible(const Class *from, const Class *class);

/* The checks that resolving a class makes once it is loaded. Returns false with an exception pending. */
MUST_CHECK bool check_class_access(Thread *thread, Class *from, Class *class);

/* A class whose claim to a nest is invalid is its own host. May load the host; returns NULL only with a
 * VirtualMachineError pending. */
Class *class_nest_host(Thread *thread, Class *class);

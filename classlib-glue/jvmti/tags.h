/* The numbers that agents attach to objects. They keep no object alive. The caller is in the Java state. */
#pragma once

#include "classlib-glue/jvmti/environment.h"

/* 0 stands for none. Only the second may stop. */
jlong tag_of(Environment *environment, const Object *object);
void tag_set(Thread *thread, Environment *environment, Object *object, jlong tag);

/* `visit` may not use tags. */
void tags_for_each(Environment *environment, void (*visit)(Object *object, jlong tag, void *context),
                   void *context);

void tags_clear_all(Environment *environment);

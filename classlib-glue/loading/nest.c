/* The entries that tell of nests and run-time packages. */
#include "vm/jni/entry.h"
#include "vm/link/access.h"
#include "vm/link/resolve.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"

JNIEXPORT jclass JVM_GetNestHost(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    Class *host = class_nest_host(thread, jni_class(class));
    return jni_local_class(thread, host);
}

/* The host, then each listed class that loads and agrees that it belongs. */
static Class **valid_members(Thread *thread, Class *host) {
    Class **members = NULL;
    arrput(members, host);
    ClassList listed = class_nest_members(host);
    for (unsigned i = 0; i < listed.count && !thread->exception; i++) {
        Class *member = resolve_class(thread, listed.file, read_u2(listed.indices + 2 * i));
        if (member && class_nest_host(thread, member) == host)
            arrput(members, member);
        else if (!exception_is(thread, EXC_VIRTUAL_MACHINE))
            exception_take(thread);
    }
    return members;
}

JNIEXPORT jobjectArray JVM_GetNestMembers(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    Class *host = class_nest_host(thread, jni_class(class));
    if (!host)
        return NULL;
    Class **members = valid_members(thread, host);
    int32_t count = (int32_t)arrlen(members);
    Array *mirrors = thread->exception ? NULL : array_new_of(thread, known_classes[KNOWN_CLASS], count);
    for (int32_t i = 0; mirrors && i < count; i++)
        element_store(mirrors, i, members[i]->mirror);
    arrfree(members);
    return jni_local(thread, mirrors);
}

JNIEXPORT jboolean JVM_AreNestMates(JNIEnv *env, jclass one, jclass other) {
    ENTER_VM(env);
    return classes_share_nest(thread, jni_class(one), jni_class(other));
}

JNIEXPORT jboolean JVM_IsSameClassPackage(JNIEnv *env, jclass one, jclass other) {
    ENTER_VM(env);
    return classes_share_package(jni_class(one), jni_class(other));
}

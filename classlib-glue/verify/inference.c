/* Verification by type inference (JVMS 4.10.2), which the JDK's libverify does. It is loaded with the first
 * class file that needs it. */
#include "classlib-glue/verify/inference.h"

#include "classlib-glue/native/native_library.h"
#include "vm/jni/locals.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"

#include <dlfcn.h>

typedef jboolean (*Inference)(JNIEnv *env, jclass class, char *message, jint capacity, jint major_version);

enum { INFERRED_UNSOUND, INFERRED_SOUND, INFERRED_OUT_OF_MEMORY, INFERRED_MALFORMED };
enum { MESSAGE_ROOM = 1024 }; /* Beyond the class's name. */

static Inference find_inference(void) {
    static _Atomic Inference found;
    if (!found) {
        void *library = native_library_open("verify");
        found = library ? (Inference)dlsym(library, "VerifyClassForMajorVersion") : NULL;
    }
    return found;
}

/* It need not be its class's present file. */
static _Thread_local const ClassFile *subject;

const ClassFile *file_being_verified(const Class *class) {
    return subject && subject->class == class ? subject : class->file;
}

bool verify_by_inference(Thread *thread, const ClassFile *file) {
    const Class *class = file->class;
    const ClassFile *outer_subject = subject;
    subject = file;
    jint capacity = (jint)(2 * class->name->length + MESSAGE_ROOM);
    SCOPED_TEXT message = checked_calloc((size_t)capacity, 1);
    LocalFrame enclosing = jni_locals_enter(thread->jni_locals);
    jclass mirror = jni_local_class(thread, class);
    thread_enter_safe(thread);
    Inference infer = find_inference();
    int result =
        infer ? infer(thread_env(thread), mirror, message, capacity, file->major_version) : INFERRED_UNSOUND;
    thread_leave_safe(thread);
    subject = outer_subject;
    jni_locals_leave(thread->jni_locals, enclosing);

    if (thread->exception || result == INFERRED_SOUND)
        return !thread->exception;
    if (!infer)
        throw_new(thread, EXC_VERIFY, "Could not link verifier: %s", dlerror());
    else if (result == INFERRED_OUT_OF_MEMORY)
        throw_out_of_memory(thread, "Out of memory in the verifier");
    else
        throw_new(thread, result == INFERRED_MALFORMED ? EXC_CLASS_FORMAT : EXC_VERIFY, "%s", message);
    return false;
}

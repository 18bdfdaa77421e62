/* For JniFatalError.java. */
#include "tests/native/expect.h"

#include <sys/resource.h>

JNIEXPORT void Java_JniFatalError_fail(JNIEnv *env, jclass test) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    JNI(FatalError, "cannot go on");
}

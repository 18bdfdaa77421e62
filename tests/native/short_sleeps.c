/* For ProfiledWork.java. Linux never restarts nanosleep after a signal's handler. */
#include "tests/native/expect.h"

#include <time.h>

JNIEXPORT void Java_ProfiledWork_sleepBriefly(JNIEnv *env, jclass test) {
    EXPECT(nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL) == 0);
}

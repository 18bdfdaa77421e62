/* libjvm.so defines everything that the JDK's libraries import from it. */
#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void expect_bound_at_once(const char *path) {
    if (!dlopen(path, RTLD_NOW))
        fail_msg("%s", dlerror());
}

static void every_import_binds(void **state) {
    expect_bound_at_once(LUNGO_HOME "/lib/client/libjvm.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libjava.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libmanagement.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libmanagement_ext.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libnet.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libnio.so");
    expect_bound_at_once(LUNGO_JDK "/lib/librmi.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libverify.so");
    expect_bound_at_once(LUNGO_JDK "/lib/libzip.so");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_import_binds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

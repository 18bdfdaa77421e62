/* For Faults.java: ways to crash, and a library that handles faults of its own. */
#include "tests/native/expect.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

static char *own_page;
static struct sigaction earlier_actions[NSIG];
static bool chains_back;

static void handle_fault(int number, siginfo_t *info, void *context) {
    if (info->si_addr == own_page) {
        mprotect(own_page, 1, PROT_READ | PROT_WRITE);
        return;
    }
    EXPECT(chains_back);
    earlier_actions[number].sa_sigaction(number, info, context);
}

JNIEXPORT void Java_Faults_installHandler(JNIEnv *env, jclass test, jboolean chains) {
    chains_back = chains;
    own_page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, &earlier_actions[SIGSEGV]);
    sigaction(SIGBUS, &action, &earlier_actions[SIGBUS]);
}

/* When preloaded, it is there before the VM, as a program that embeds the VM is. */
__attribute__((constructor)) static void install_early(void) {
    if (getenv("FAULTS_HANDLE_EARLY"))
        Java_Faults_installHandler(NULL, NULL, false);
}

JNIEXPORT jint Java_Faults_touchOwnPage(JNIEnv *env, jclass test) {
    mprotect(own_page, 1, PROT_NONE);
    return ++*(volatile char *)own_page;
}

static int *volatile nowhere;

static __attribute__((noinline)) void store_nowhere(void) {
    *nowhere = 1;
}

static __attribute__((noinline)) int recurse(int depth) {
    volatile int deepest = depth < 0 ? depth : recurse(depth + 1);
    return deepest;
}

static void *crash_unattached(void *barrier) {
    pthread_barrier_wait(barrier);
    store_nowhere();
    return NULL;
}

static void crash_on_threads(unsigned count) {
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, count);
    pthread_t thread;
    for (unsigned i = 0; i < count; i++)
        pthread_create(&thread, NULL, crash_unattached, &barrier);
    pthread_join(thread, NULL);
}

/* The C library notices this while it holds its allocator's lock. */
static void overrun_block(void) {
    char *volatile block = malloc(5000);
    volatile size_t *next_size = (size_t *)(block + malloc_usable_size(block));
    *next_size = 1;
    free(block);
}

static void read_beyond_file(void) {
    EXPECT(*(volatile char *)mmap(NULL, 1, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0));
}

static void call_nowhere(void) {
    ((void (*)(void))nowhere)();
}

JNIEXPORT jint Java_Faults_crash(JNIEnv *env, jclass test, jstring name) {
    const char *way = JNI(GetStringUTFChars, name, NULL);
    volatile int zero = 0;
    if (strcmp(way, "store") == 0)
        store_nowhere();
    if (strcmp(way, "call") == 0)
        call_nowhere();
    if (strcmp(way, "mapping") == 0)
        read_beyond_file();
    if (strcmp(way, "instruction") == 0)
        __builtin_trap();
    if (strcmp(way, "division") == 0)
        return JNI(GetVersion) / zero;
    if (strcmp(way, "abort") == 0)
        abort();
    if (strcmp(way, "recursion") == 0)
        return recurse(0);
    if (strcmp(way, "threads") == 0)
        crash_on_threads(4);
    if (strcmp(way, "overrun") == 0)
        overrun_block();
    return 0;
}

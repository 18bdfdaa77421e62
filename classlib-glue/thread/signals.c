/* Signals. A handler only counts the signal and posts a semaphore; the dispatcher thread then calls
 * Signal.dispatch, or for SIGQUIT prints a thread dump or lets a tool attach. */
#include "classlib-glue/attach/listener.h"
#include "classlib-glue/library.h"
#include "classlib-glue/thread/java_thread.h"
#include "classlib-glue/thread/thread_dump.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>

/* What jdk.internal.misc.Signal passes and expects, beside SIG_DFL and SIG_IGN. */
#define JAVA_HANDLER ((void *)2)
#define REFUSED ((void *)-1)

typedef void (*Handler)(int number);

static _Atomic uint32_t pending_counts[NSIG];
static sem_t arrivals;

/* The library installs its handlers before the dispatcher starts. */
__attribute__((constructor)) static void create_semaphore(void) {
    sem_init(&arrivals, 0, 0);
}

static void note_signal(int number) {
    int saved_errno = errno;
    atomic_fetch_add(&pending_counts[number], 1);
    sem_post(&arrivals);
    errno = saved_errno;
}

/* Unlike SIG_IGN, a handler is not inherited by the programs that Java code starts. */
static void discard_signal(int number) {}

/* As signal(), of which a preloaded libjsig.so would complain. */
static Handler set_handler(int number, Handler handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, previous;
    return sigaction(number, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

static Handler current_handler(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 ? action.sa_handler : SIG_ERR;
}

static void dispatch(Thread *thread, int number) {
    if (number == SIGQUIT) {
        if (!attach_answer_signal(thread))
            thread_dump_print(thread, (ThreadDumpDetail){flags.print_concurrent_locks}, vm_stdout());
        return;
    }
    library_call(thread, LIB_SIGNAL, "dispatch", "(I)V", (Value[]){int_value(number)});
    Object *failure = exception_take(thread);
    if (failure)
        fprintf(vm_stderr(), "Warning: %s while dispatching signal %d; the VM may have to be killed\n",
                class_external_name(object_class(failure)), number);
}

static void run_dispatcher(Thread *thread) {
    pthread_setname_np(pthread_self(), "Signal Dispatch");
    for (;;) {
        thread_enter_safe(thread);
        sem_wait(&arrivals);
        thread_leave_safe(thread);
        for (int number = 1; number < NSIG; number++) {
            for (uint32_t count = atomic_exchange(&pending_counts[number], 0); count > 0; count--)
                dispatch(thread, number);
        }
    }
}

bool java_signals_start(Thread *thread) {
    set_handler(SIGPIPE, discard_signal);
    set_handler(SIGXFSZ, discard_signal);
    if (flags.reduce_signal_usage)
        return true;
    set_handler(SIGQUIT, note_signal);

    /* A parent may have left these blocked, and the dispatcher inherits this thread's mask. */
    sigset_t wanted;
    sigemptyset(&wanted);
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&wanted, numbers[i]);
    pthread_sigmask(SIG_UNBLOCK, &wanted, NULL);
    return java_thread_start_service(thread, "Signal Dispatcher", run_dispatcher);
}

static bool asks_for_shutdown(int number) {
    return number == SIGHUP || number == SIGINT || number == SIGTERM;
}

JNIEXPORT void *JVM_RegisterSignal(jint number, void *handler) {
    if (number == SIGFPE || number == SIGILL || number == SIGSEGV || number == SIGQUIT)
        return REFUSED;
    if (asks_for_shutdown(number)) {
        if (flags.reduce_signal_usage)
            return REFUSED;
        if (current_handler(number) == SIG_IGN) /* As under nohup: it stays ignored. */
            return (void *)SIG_IGN;
    }
    Handler previous = set_handler(number, handler == JAVA_HANDLER ? note_signal : (Handler)handler);
    if (previous == SIG_ERR)
        return REFUSED;
    return previous == note_signal ? JAVA_HANDLER : (void *)previous;
}

JNIEXPORT jboolean JVM_RaiseSignal(jint number) {
    if (flags.reduce_signal_usage && (asks_for_shutdown(number) || number == SIGQUIT))
        return JNI_FALSE;
    if (asks_for_shutdown(number) && current_handler(number) == SIG_IGN)
        return JNI_FALSE;
    raise(number);
    return JNI_TRUE;
}

JNIEXPORT jint JVM_FindSignal(const char *name) {
    static const struct {
        const char *name;
        int number;
    } synonyms[] = {{"IOT", SIGABRT}, {"CLD", SIGCHLD}, {"IO", SIGPOLL}};

    for (int number = 1; number < NSIG; number++) {
        const char *abbreviation = sigabbrev_np(number);
        if (abbreviation && strcmp(name, abbreviation) == 0)
            return number;
    }
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (strcmp(name, synonyms[i].name) == 0)
            return synonyms[i].number;
    }
    return -1;
}

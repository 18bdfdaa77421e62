#include "classlib-glue/attach/listener.h"

#include "classlib-glue/attach/connection.h"
#include "classlib-glue/attach/socket.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/object/out_of_memory_actions.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 100000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_booted, is_wanted;

/* Once set, the number stays: a later socket takes over the descriptor. */
static _Atomic int listening = -1;

/* The thread is safe. The socket may be about to be replaced, or the process out of descriptors for now. */
static int await_connection(void) {
    int connection;
    while ((connection = accept4(listening, NULL, NULL, SOCK_CLOEXEC)) < 0)
        usleep(RETRY_MICROSECONDS);
    return connection;
}

static void listen_for_tools(Thread *thread) {
    pthread_setname_np(pthread_self(), "Attach Listener");
    out_of_memory_set_exempt(true);
    for (;;) {
        thread_enter_safe(thread);
        int connection = await_connection();
        thread_leave_safe(thread);
        connection_serve(thread, connection);
        close(connection);
    }
}

static void start_thread(Thread *thread) {
    out_of_memory_set_exempt(true);
    bool has_started = java_thread_start_service(thread, "Attach Listener", listen_for_tools);
    out_of_memory_set_exempt(false);
    if (has_started)
        return;
    SCOPED_TEXT reason = describe_throwable(exception_take(thread));
    vm_warn("Cannot start the thread for tools that attach: %s", reason);
    attach_socket_remove();
    close(atomic_exchange(&listening, -1));
}

/* Also replaces a socket whose file is gone, as cleaners of /tmp remove old files. */
static void open_socket(Thread *thread) {
    int opened = attach_socket_open();
    if (opened < 0) {
        vm_warn("Cannot make the socket for tools that attach, in /tmp: %m");
        return;
    }
    if (listening < 0) {
        listening = opened;
        start_thread(thread);
        return;
    }
    shutdown(listening, SHUT_RDWR); /* Wakes the thread that waits on the old one. */
    dup3(opened, listening, O_CLOEXEC);
    close(opened);
}

void attach_start(Thread *thread) {
    if (flags.disable_attach)
        return;
    attach_socket_remove(); /* A killed process with the same id may have left one. */
    thread_lock_mutex(thread, &lock);
    has_booted = true;
    /* Under -Xrs no signal would tell of a tool. */
    if (is_wanted || flags.start_attach_listener || flags.reduce_signal_usage)
        open_socket(thread);
    pthread_mutex_unlock(&lock);
}

bool attach_answer_signal(Thread *thread) {
    if (flags.disable_attach || !attach_socket_is_requested())
        return false;
    thread_lock_mutex(thread, &lock);
    /* A request that a tool left behind must not swallow every thread dump. */
    bool is_needed = listening < 0 || !attach_socket_exists();
    is_wanted = true;
    if (is_needed && has_booted)
        open_socket(thread);
    pthread_mutex_unlock(&lock);
    return is_needed;
}

void attach_stop(void) {
    if (listening >= 0)
        attach_socket_remove();
}

#include "classlib-glue/attach/listener.h"

#include "classlib-glue/attach/connection.h"
#include "classlib-glue/attach/socket.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <sys/socket.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 100000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_booted, is_wanted;

/* The listening thread closes a socket once another has taken its place. */
static _Atomic int current_socket = -1;
static int first_socket;

/* The thread is safe. */
static int await_connection(int *listening) {
    for (;;) {
        if (*listening != current_socket) {
            close(*listening);
            *listening = current_socket;
        }
        int connection = accept4(*listening, NULL, NULL, SOCK_CLOEXEC);
        if (connection >= 0)
            return connection;
        if (*listening == current_socket) /* The process may be out of descriptors for now. */
            usleep(RETRY_MICROSECONDS);
    }
}

static void listen_for_tools(Thread *thread) {
    pthread_setname_np(pthread_self(), "Attach Listener");
    for (int listening = first_socket;;) {
        thread_enter_safe(thread);
        int connection = await_connection(&listening);
        thread_leave_safe(thread);
        connection_serve(thread, connection);
        close(connection);
    }
}

static void start_thread(Thread *thread) {
    first_socket = current_socket;
    if (java_thread_start_service(thread, "Attach Listener", listen_for_tools))
        return;
    SCOPED_TEXT reason = describe_throwable(exception_take(thread));
    vm_warn("Cannot start the thread for tools that attach: %s", reason);
    attach_socket_remove();
    close(atomic_exchange(&current_socket, -1));
}

/* Also replaces a socket whose file is gone, as cleaners of /tmp remove old files. */
static void open_socket(Thread *thread) {
    int opened = attach_socket_open();
    if (opened < 0) {
        vm_warn("Cannot make the socket for tools that attach, in /tmp: %m");
        return;
    }
    int replaced = atomic_exchange(&current_socket, opened);
    if (replaced >= 0)
        shutdown(replaced, SHUT_RDWR);
    else
        start_thread(thread);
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
    bool is_needed = current_socket < 0 || !attach_socket_exists();
    is_wanted = true;
    if (is_needed && has_booted)
        open_socket(thread);
    pthread_mutex_unlock(&lock);
    return is_needed;
}

void attach_stop(void) {
    if (current_socket >= 0)
        attach_socket_remove();
}

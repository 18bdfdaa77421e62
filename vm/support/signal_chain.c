#include "vm/support/signal_chain.h"

#include <dlfcn.h>

static struct sigaction earlier_actions[NSIG];

/* libjsig lets through what is installed between two calls. From then on it only records the actions for
 * those signals, until the next such pair. */
static void (*begin_installing)(void), (*end_installing)(void);
static struct sigaction *(*recorded_action)(int number);

void signal_take(int number, SignalHandler handler, int more_flags) {
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | more_flags};
    sigaction(number, &action, &earlier_actions[number]);
}

void signals_take_and_keep(const int *numbers, size_t count, SignalHandler handler, int more_flags) {
    recorded_action = dlsym(RTLD_DEFAULT, "JVM_get_signal_action");
    if (recorded_action) {
        begin_installing = dlsym(RTLD_DEFAULT, "JVM_begin_signal_setting");
        end_installing = dlsym(RTLD_DEFAULT, "JVM_end_signal_setting");
        begin_installing();
    }
    for (size_t i = 0; i < count; i++)
        signal_take(numbers[i], handler, more_flags);
    if (recorded_action)
        end_installing();
}

void signal_give_up(int number) {
    if (recorded_action)
        begin_installing();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (recorded_action)
        end_installing();
}

/* Does what the kernel would have done for that action. */
bool signal_pass_on(int number, siginfo_t *info, void *context) {
    struct sigaction *other = (recorded_action ? recorded_action(number) : NULL) ?: &earlier_actions[number];
    struct sigaction action = *other;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
        return false;
    if (action.sa_flags & SA_RESETHAND)
        other->sa_handler = SIG_DFL;
    if (!(action.sa_flags & SA_NODEFER))
        sigaddset(&action.sa_mask, number);

    sigset_t own_mask;
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &own_mask);
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, context);
    else
        action.sa_handler(number);
    pthread_sigmask(SIG_SETMASK, &own_mask, NULL);
    return true;
}

/* The commands that tell how virtual threads are scheduled. The library writes the answers. */
#include "classlib-glue/commands/command.h"
#include "classlib-glue/library.h"
#include "vm/object/exception.h"
#include "vm/support/jdk_release.h"

static void print_answer(Thread *thread, const CommandCall *call, const char *method) {
    if (jdk_release >= 25)
        library_print(thread, LIB_VIRTUAL_THREAD_COMMANDS, method, "()[B", NULL, call->out);
    else
        throw_new(thread, EXC_UNSUPPORTED_OPERATION, "%s needs JDK 25", call->command->name);
}

COMMAND(print_scheduler, .name = "Thread.vthread_scheduler",
        .help = "Print the scheduler of virtual threads. Needs JDK 25.", .impact = "Low",
        .only_reads = true) {
    print_answer(thread, call, "printScheduler");
}

COMMAND(print_pollers, .name = "Thread.vthread_pollers",
        .help = "Print the pollers on which virtual threads wait for I/O. Needs JDK 25.", .impact = "Low",
        .only_reads = true) {
    print_answer(thread, call, "printPollers");
}

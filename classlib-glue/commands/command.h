/* Diagnostic commands: what jcmd, jmap, jstack and the DiagnosticCommand bean can ask of a running VM.
 *
 *     COMMAND(dump_heap, .name = "GC.heap_dump", .help = "Write the heap to a file.", .impact = "High",
 *             .parameters = {{"filename", "Where to write", "STRING", .is_positional = true},
 *                            {"-all", "Keep unreachable objects", "BOOLEAN", "false"}}) {
 *         bool all = command_flag(call, "-all");
 *         ...
 *     }
 *
 * The body has `thread`, which is in the Java state and may run Java code, and `call`. It prints its answer
 * to call->out. It fails by leaving an exception pending. The linker gathers the rows, as it does for
 * builtins. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

typedef struct Thread Thread;

enum { MAX_COMMAND_PARAMETERS = 8 };

typedef struct CommandParameter {
    const char *name, *help;
    const char *type;          /* "BOOLEAN", "INT" or "STRING". */
    const char *default_value; /* May be NULL. */
    bool is_positional;        /* Otherwise it is given as NAME=VALUE, or as NAME alone for true. */
    bool is_required;
} CommandParameter;

typedef struct CommandCall {
    const struct Command *command;
    const char *values[MAX_COMMAND_PARAMETERS]; /* By parameter. Each has been checked against its type. */
    FILE *out;
    const char **other_words; /* An stb_ds array; see takes_other_words. */
} CommandCall;

/* The class, name and actions of a java.security.Permission. */
typedef struct CommandPermission {
    const char *class_name, *name, *actions;
} CommandPermission;

typedef struct Command {
    void (*run)(Thread *thread, const CommandCall *call);
    const char *name, *help, *impact;
    CommandParameter parameters[MAX_COMMAND_PARAMETERS]; /* Up to the first that has no name. */
    CommandPermission permission; /* Only if the Java code that it runs checks for one of its own. */
    bool is_local_only;           /* It writes files or loads code, and so is not offered through JMX. */
    bool only_reads; /* Under a security manager it needs the permission "monitor", and not "control". */
    bool takes_other_words; /* The body deals with the words that fit no parameter. */
} Command;

#define COMMAND(function, ...)                                                                         \
    static void function(Thread *thread, const CommandCall *call);                                     \
    static const Command function##_row                                                                \
        __attribute__((used, retain, section("lungo_commands"), no_sanitize("address"), aligned(8))) = \
            {function, __VA_ARGS__};                                                                   \
    static void function(Thread *thread, const CommandCall *call)

/* The value of a parameter, or its default. The text is NULL if it has neither. */
const char *command_text(const CommandCall *call, const char *name);
int64_t command_number(const CommandCall *call, const char *name);
bool command_flag(const CommandCall *call, const char *name);

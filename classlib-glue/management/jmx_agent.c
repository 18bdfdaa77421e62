#include "classlib-glue/management/jmx_agent.h"

#include "classlib-glue/commands/command.h"
#include "classlib-glue/library.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/options/option_text.h"
#include "vm/options/properties.h"
#include "vm/support/containers.h"

#define PREFIX "com.sun.management"

/* The agent ignores a setting that it does not know, and a mistyped one could leave it open to all. */
#define SETTINGS                                                                                             \
    " config.file jmxremote.host jmxremote.port jmxremote.rmi.port jmxremote.local.only jmxremote.ssl"       \
    " jmxremote.registry.ssl jmxremote.authenticate jmxremote.password.file jmxremote.password.toHashes"     \
    " jmxremote.access.file jmxremote.login.config jmxremote.ssl.enabled.cipher.suites"                      \
    " jmxremote.ssl.enabled.protocols jmxremote.ssl.need.client.auth jmxremote.ssl.config.file"              \
    " jmxremote.serial.filter.pattern jmxremote.autodiscovery jdp.port jdp.address jdp.source_addr jdp.ttl"  \
    " jdp.pause jdp.name "

/* The agent's module exports nothing to programs, so it may not have been resolved. */
static Value call_agent(Thread *thread, const char *name, const char *descriptor, const Value *arguments) {
    Object *module_name = string_from_text(thread, "jdk.management.agent");
    if (module_name)
        library_call(thread, LIB_MODULES, "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                     (Value[]){object_value(module_name)});
    return thread->exception ? VOID_VALUE : library_call(thread, LIB_JMX_AGENT, name, descriptor, arguments);
}

bool jmx_agent_start_if_asked(Thread *thread) {
    size_t count;
    const Property *properties = properties_all(&count);
    for (size_t i = 0; i < count; i++) {
        if (text_after(properties[i].key, PREFIX)) {
            call_agent(thread, "startAgent", "()V", NULL);
            break;
        }
    }
    return !thread->exception;
}

static bool is_setting(const char *word) {
    size_t length = strcspn(word, "=");
    SCOPED_TEXT name = format_text(" %.*s ", (int)length, word);
    return word[length] == '=' && strstr(SETTINGS, name);
}

/* The agent takes its settings as one text, with commas between them. */
static char *join_settings(Thread *thread, const char **words) {
    char *joined;
    size_t length;
    FILE *out = checked_memstream(&joined, &length);
    for (ptrdiff_t i = 0; i < arrlen(words) && !thread->exception; i++) {
        if (!is_setting(words[i]))
            throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Unknown argument '%s' in diagnostic command.", words[i]);
        else if (strchr(words[i], ','))
            throw_new(thread, EXC_ILLEGAL_ARGUMENT, "'%s' has a comma; give it in config.file", words[i]);
        fprintf(out, "%s" PREFIX ".%s", i ? "," : "", words[i]);
    }
    fclose(out);
    return joined;
}

COMMAND(start_remote_agent, .name = "ManagementAgent.start",
        .help = "Start the remote JMX agent. Options are NAME=VALUE, with these names:" SETTINGS,
        .impact = "Low", .is_local_only = true, .takes_other_words = true) {
    SCOPED_TEXT settings = join_settings(thread, call->other_words);
    Object *text = thread->exception ? NULL : string_from_text(thread, settings);
    if (text)
        call_agent(thread, "startRemoteManagementAgent", "(Ljava/lang/String;)V",
                   (Value[]){object_value(text)});
}

COMMAND(start_local_agent, .name = "ManagementAgent.start_local",
        .help = "Start the JMX agent for clients on this machine.", .impact = "Low", .is_local_only = true) {
    call_agent(thread, "startLocalManagementAgent", "()V", NULL);
}

COMMAND(stop_remote_agent, .name = "ManagementAgent.stop", .help = "Stop the remote JMX agent.",
        .impact = "Low", .is_local_only = true) {
    call_agent(thread, "stopRemoteManagementAgent", "()V", NULL);
}

COMMAND(print_agent_status, .name = "ManagementAgent.status",
        .help = "Print the addresses and settings of the JMX agents.", .impact = "Low",
        .is_local_only = true) {
    Value status = call_agent(thread, "getManagementAgentStatus", "()Ljava/lang/String;", NULL);
    if (thread->exception)
        return;
    SCOPED_TEXT text = string_to_utf8(value_object(status));
    fprintf(call->out, "%s\n", text);
}

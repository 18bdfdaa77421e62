#include "classlib-glue/jvmti/agents.h"

#include "classlib-glue/commands/command.h"
#include "classlib-glue/jvmti/callbacks.h"
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/library.h"
#include "classlib-glue/native/native_library.h"
#include "vm/interp/call.h"
#include "vm/jni/java_vm.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/options/agent_options.h"
#include "vm/options/option_text.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"

#include <dlfcn.h>

typedef jint (*AgentEntry)(JavaVM *vm, char *options, void *reserved);

static pthread_mutex_t libraries_lock = PTHREAD_MUTEX_INITIALIZER;
static void **libraries; /* An stb_ds array. */

static void *open_library(AgentOption agent) {
    return agent.is_path ? dlopen(agent.library, RTLD_LAZY) : native_library_open(agent.library);
}

static bool has_run(const void *library) {
    pthread_mutex_lock(&libraries_lock);
    ptrdiff_t index = arrlen(libraries) - 1;
    while (index >= 0 && libraries[index] != library)
        index--;
    pthread_mutex_unlock(&libraries_lock);
    return index >= 0;
}

JNIEXPORT jboolean JVM_PrintWarningAtDynamicAgentLoad(void) {
    return jdk_release >= 21 && flag_find("EnableDynamicAgentLoading")->origin == FLAG_FROM_DEFAULT;
}

/* Of a Java agent, the library warns. */
static void warn_of_attach(AgentOption agent, const void *library) {
    if (JVM_PrintWarningAtDynamicAgentLoad() && !text_is(agent.library, INSTRUMENTATION_LIBRARY) &&
        !has_run(library))
        fprintf(vm_stderr(),
                "WARNING: A JVM TI agent has been loaded dynamically (%s)\n"
                "WARNING: -XX:+EnableDynamicAgentLoading allows that without this warning\n",
                agent.library);
}

/* Returns why the agent could not be run, to be freed; or NULL, with what it returned in `result`.
 * The options are the agent's to keep. */
static char *run_agent(AgentOption agent, const char *entry_name, jint *result) {
    void *library = open_library(agent);
    if (!library)
        return format_text("Could not find agent library %s %s, with error: %s", agent.library,
                           agent.is_path ? "in absolute path" : "on the library path", dlerror());
    AgentEntry entry = (AgentEntry)dlsym(library, entry_name);
    if (!entry)
        return format_text("Could not find %s function in the agent library: %s", entry_name, agent.library);
    if (jvmti_phase != JVMTI_PHASE_ONLOAD)
        warn_of_attach(agent, library);
    *result = entry(java_vm, text_for_agent(agent.options), NULL);
    pthread_mutex_lock(&libraries_lock);
    if (*result == JNI_OK)
        arrput(libraries, library);
    pthread_mutex_unlock(&libraries_lock);
    return NULL;
}

void agents_load(void) {
    for (ptrdiff_t i = 0; i < arrlen(agent_options); i++) {
        jint result;
        const char *failure = run_agent(agent_options[i], "Agent_OnLoad", &result);
        if (failure)
            fatal_at_start("%s", failure);
        if (result != JNI_OK)
            fatal_at_start("agent library failed to init: %s", agent_options[i].library);
    }
    jvmti_phase = JVMTI_PHASE_PRIMORDIAL;
}

void agents_start(Thread *thread) {
    jvmti_phase = JVMTI_PHASE_START;
    TELL_AGENTS(thread, VM_START);
}

void agents_initialize(Thread *thread) {
    jvmti_phase = JVMTI_PHASE_LIVE;
    TELL_AGENTS(thread, VM_INIT);
    TELL_AGENTS(thread, THREAD_START);
}

void agents_end_thread(Thread *thread) {
    TELL_AGENTS(thread, THREAD_END);
    events_forget_thread(thread);
}

void agents_end_virtual_thread(const Object *virtual_thread) {
    if (environments)
        events_forget_virtual_thread(virtual_thread);
}

void agents_stop(Thread *thread) {
    static atomic_flag has_stopped;
    if (!environments || atomic_flag_test_and_set(&has_stopped))
        return;
    TELL_AGENTS(thread, VM_DEATH);
    jvmti_phase = JVMTI_PHASE_DEAD;
    thread_enter_safe(thread);
    pthread_mutex_lock(&libraries_lock);
    for (ptrdiff_t i = 0; i < arrlen(libraries); i++) {
        void (*unload)(JavaVM *vm) = dlsym(libraries[i], "Agent_OnUnload");
        if (unload)
            unload(java_vm);
    }
    pthread_mutex_unlock(&libraries_lock);
    thread_leave_safe(thread);
}

/* A program that was started with no Java agent need not have the module. */
static bool load_instrumentation(Thread *thread) {
    Class *modules = library_class(thread, LIB_MODULES);
    Value name = object_value(modules ? string_from_text(thread, "java.instrument") : NULL);
    if (name.ref)
        call_named(thread, modules, "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;", &name);
    return !thread->exception;
}

static char *attach(Thread *thread, AgentOption agent, jint *result) {
    if (!flags.enable_dynamic_agents)
        return format_text(
            "Dynamic agent loading is not enabled. Use -XX:+EnableDynamicAgentLoading to launch target VM.");
    if (text_is(agent.library, INSTRUMENTATION_LIBRARY) && !load_instrumentation(thread))
        return describe_throwable(exception_take(thread));
    Callout callout = callout_begin(thread);
    thread_enter_safe(thread);
    char *failure = run_agent(agent, "Agent_OnAttach", result);
    thread_leave_safe(thread);
    callout_end(thread, callout);
    return failure;
}

void agent_attach(Thread *thread, const char *library, bool is_path, const char *options, FILE *out) {
    jint result = JNI_ERR;
    SCOPED_TEXT failure = attach(thread, (AgentOption){library, options, is_path}, &result);
    if (failure)
        fprintf(out, "%s\n", failure);
    else
        fprintf(out, "return code: %d\n", result);
}

COMMAND(load_agent, .name = "JVMTI.agent_load", .help = "Load a native agent, or a Java agent's jar.",
        .impact = "Low",
        .parameters = {{"library path", "The agent's absolute path", "STRING", .is_positional = true,
                        .is_required = true},
                       {"agent option", "What the agent is given", "STRING", .is_positional = true}},
        .is_local_only = true) {
    const char *path = command_text(call, "library path"), *options = command_text(call, "agent option");
    if (!text_ends_with(path, ".jar")) {
        agent_attach(thread, path, true, options, call->out);
        return;
    }
    SCOPED_TEXT jar_and_options = options ? format_text("%s=%s", path, options) : format_text("%s", path);
    agent_attach(thread, INSTRUMENTATION_LIBRARY, false, jar_and_options, call->out);
}

COMMAND(request_data_dump, .name = "JVMTI.data_dump", .help = "Ask the agents to dump their data.",
        .impact = "High") {
    TELL_AGENTS(thread, DATA_DUMP_REQUEST);
}

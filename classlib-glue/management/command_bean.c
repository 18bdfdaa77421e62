/* The diagnostic commands, as the operations of DiagnosticCommandMBean. */
#include "classlib-glue/commands/command_table.h"
#include "classlib-glue/management/jmm.h"
#include "vm/jni/entry.h"
#include "vm/link/describe.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"

jobjectArray jmm_get_command_names(JNIEnv *env) {
    ENTER_VM(env);
    const Command **commands = commands_offered(COMMAND_FROM_BEAN);
    Array *names = array_new_of(thread, known_classes[KNOWN_STRING], (int32_t)arrlen(commands));
    for (int32_t i = 0; !thread->exception && i < names->length; i++)
        element_store(names, i, string_from_text(thread, commands[i]->name));
    arrfree(commands);
    return jni_local(thread, names);
}

static const Command *command_of_string(Thread *thread, const Object *name) {
    SCOPED_TEXT text = string_to_utf8(name);
    return command_find(thread, text, COMMAND_FROM_BEAN);
}

static CommandPermission permission_for(const Command *command) {
    if (command->permission.class_name)
        return command->permission;
    return (CommandPermission){"java.lang.management.ManagementPermission",
                               command->only_reads ? "monitor" : "control"};
}

void jmm_describe_commands(JNIEnv *env, jobjectArray names, CommandReport *reports) {
    ENTER_VM(env);
    const Array *wanted = (Array *)jni_object(names);
    for (int32_t i = 0; i < wanted->length; i++) {
        const Command *command = command_of_string(thread, element_load(wanted, i));
        if (!command)
            return;
        CommandPermission permission = permission_for(command);
        reports[i] = (CommandReport){
            .name = command->name,
            .help = command->help,
            .impact = command->impact,
            .permission_class = permission.class_name,
            .permission_name = permission.name,
            .permission_action = permission.actions,
            .parameter_count = (jint)command_parameter_count(command),
            .is_enabled = true,
        };
    }
}

/* Older builds of the library pass no count, but all make room for the number that the command reported. */
void jmm_describe_parameters(JNIEnv *env, jstring name, ParameterReport *reports, jint count) {
    ENTER_VM(env);
    const Command *command = command_of_string(thread, jni_object(name));
    jint position = 0;
    for (size_t i = 0; command && i < command_parameter_count(command); i++) {
        const CommandParameter *parameter = &command->parameters[i];
        reports[i] = (ParameterReport){
            .name = parameter->name,
            .help = parameter->help,
            .type = parameter->type,
            .default_value = parameter->default_value,
            .is_required = parameter->is_required,
            .is_option = !parameter->is_positional,
            .position = parameter->is_positional ? position++ : -1,
        };
    }
}

jstring jmm_run_command(JNIEnv *env, jstring line) {
    ENTER_VM(env);
    SCOPED_TEXT text = string_to_utf8(jni_object(line));
    SCOPED_TEXT answer;
    size_t length;
    FILE *out = checked_memstream(&answer, &length);
    command_run_line(thread, text, COMMAND_FROM_BEAN, out);
    fclose(out);
    return thread->exception ? NULL : jni_local(thread, string_from_text(thread, answer));
}

/* The set of commands never changes, so a listener has nothing to hear. */
void jmm_watch_commands(JNIEnv *env, jboolean is_on) {}

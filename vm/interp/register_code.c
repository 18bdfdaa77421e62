/* Giving a method its register code. */
#include "vm/compiler_hooks.h"
#include "vm/interp/code_template.h"
#include "vm/interp/debugging.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/interpreter.h"
#include "vm/interp/lock_nesting.h"
#include "vm/interp/records.h"
#include "vm/interp/translate/translate.h"
#include "vm/link/class_memory.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/thread/stack_reserve.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

void register_code_free(RegisterCode *code) {
    for (size_t i = 0; i < COUNT_OF(code->liveness); i++)
        free(code->liveness[i]);
    arrfree(code->variables);
    free(code);
}

static void print_if_asked(const RegisterCode *code) {
    char *name = method_external_name(code->method);
    if (strstr(name, flags.print_register_code)) {
        flockfile(stdout);
        printf("%s\n", name);
        register_code_print(code, stdout);
        fflush(stdout);
        funlockfile(stdout);
    }
    free(name);
}

static void throw_untranslatable(Thread *thread, const Method *method, TranslationError error) {
    char *name = method_external_name(method);
    throw_new(thread, EXC_VERIFY, "%s in method '%s' at offset %u", error.reason, name, error.bytecode_index);
    free(name);
}

RegisterCode *method_register_code(Thread *thread, Method *method) {
    RegisterCode *earlier = method->code;
    if (earlier)
        return earlier;
    TranslationError error;
    RegisterCode *code =
        code_from_template(method) ?: translate_method(method, compiler_hooks != NULL, &error);
    if (!code) {
        throw_untranslatable(thread, method, error);
        return NULL;
    }
    code_template_record(code);
    code->has_monitors = code_has_monitors(code);
    code->counts_locks = !locks_are_nested(code);
    code->has_checked_end = code->counts_locks || method_may_use_reserve(method) || is_debuggable;
    if (code->counts_locks)
        code->call_alarm = code->back_edge_alarm = UINT64_MAX;
    handlers_bind(code);
    if (!atomic_compare_exchange_strong(&method->code, &earlier, code)) {
        register_code_free(code);
        return earlier;
    }
    class_count_memory(method->holder, malloc_usable_size(code));
    if (flags.print_register_code)
        print_if_asked(code);
    return code;
}

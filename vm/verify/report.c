/* The text of a fault: a first line like HotSpot's, and then where it is and why. */
#include "vm/support/fatal.h"
#include "vm/verify/checker.h"

#include <stdarg.h>
#include <stdlib.h>

/* Replaces the text with what is written to the stream, once that is closed. */
typedef struct Text {
    FILE *out;
    size_t length;
} Text;

static void text_open(Text *text, char **destination) {
    free(*destination);
    text->out = open_memstream(destination, &text->length);
    if (!text->out)
        fatal("out of memory");
}

static void print_type(FILE *out, VerifyType type) {
    static const char *const names[VERIFY_CONSTANT_COUNT] = {
        [VERIFY_TOP] = "top",
        [VERIFY_INT] = "integer",
        [VERIFY_FLOAT] = "float",
        [VERIFY_DOUBLE] = "double",
        [VERIFY_LONG] = "long",
        [VERIFY_NULL] = "null",
        [VERIFY_UNINITIALIZED_THIS] = "uninitializedThis",
        [VERIFY_DOUBLE_END] = "double_2nd",
        [VERIFY_LONG_END] = "long_2nd",
        [VERIFY_ANY_REFERENCE] = "reference type",
        [VERIFY_ANY_NARROW] = "category1 type",
        [VERIFY_ANY_WIDE] = "category2 type",
    };
    if (type_is_named(type))
        fprintf(out, "'%s'", type_symbol(type)->text);
    else if (type_is_new(type))
        fprintf(out, "uninitialized %u", type_new_offset(type));
    else
        fputs(names[type], out);
}

bool explain(Checker *checker, const char *format, ...) {
    if (has_failed(checker))
        return false;
    Text text;
    text_open(&text, &checker->reason);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(text.out, format, arguments);
    va_end(arguments);
    fclose(text.out);
    return false;
}

/* With a target of top, no one type would have been right. */
bool explain_mismatch(Checker *checker, SlotKind kind, unsigned slot, VerifyType type, VerifyType target) {
    if (has_failed(checker))
        return false;
    Text text;
    text_open(&text, &checker->reason);
    fputs(target == VERIFY_TOP ? "Invalid type: " : "Type ", text.out);
    print_type(text.out, type);
    fprintf(text.out, " (current frame, %s[%u])", kind == ON_STACK ? "stack" : "locals", slot);
    if (target != VERIFY_TOP) {
        fputs(" is not assignable to ", text.out);
        print_type(text.out, target);
    }
    fclose(text.out);
    return false;
}

static void print_details(const Checker *checker, FILE *out) {
    const MethodCheck *method = &checker->method;
    bool is_inside = method->at < method->code.bytecode.length;
    const char *instruction = is_inside ? bytecode_info[*current_instruction(checker)].name : "<invalid>";
    fprintf(out, "\nException Details:\n  Location:\n    %s.%s%s", checker->file->name->text,
            method->info->name->text, method->info->descriptor->text);
    fprintf(out, " @%u: %s\n  Reason:\n    %s\n", method->at, instruction ? instruction : "<illegal>",
            checker->reason ? checker->reason : "Error exists in the bytecode");
    stack_map_print(checker, out);
}

static void record_fault(Checker *checker, Verdict verdict, const char *format, va_list arguments) {
    if (has_failed(checker))
        return;
    checker->verdict = verdict;
    Text text;
    text_open(&text, &checker->message);
    vfprintf(text.out, format, arguments);
    if (verdict == VERDICT_UNSOUND)
        print_details(checker, text.out);
    fclose(text.out);
}

#define DEFINE_FAILURE(name, verdict)                      \
    bool name(Checker *checker, const char *format, ...) { \
        va_list arguments;                                 \
        va_start(arguments, format);                       \
        record_fault(checker, verdict, format, arguments); \
        va_end(arguments);                                 \
        return false;                                      \
    }

DEFINE_FAILURE(fail_unsound, VERDICT_UNSOUND)
DEFINE_FAILURE(fail_misfit, VERDICT_MISFIT)
DEFINE_FAILURE(fail_malformed, VERDICT_MALFORMED)

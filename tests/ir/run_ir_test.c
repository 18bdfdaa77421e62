/* Runs one .ir file; tests/README.md lists the directives. An expectation is checked by describing the result
 * in the expectation's own words, and comparing the two texts. */
#include "compiler/ir/attributes.h"
#include "compiler/ir/parse.h"
#include "compiler/ir/print.h"
#include "compiler/ir/verify.h"
#include "compiler/passes/pipeline.h"
#include "vm/support/whole_file.h"

#include <err.h>
#include <string.h>

typedef struct Test {
    const char *path;
    IrGraph graph;
    IrLine *lines;
} Test;

/* What one line defined, as it was before the passes ran. */
typedef struct Subject {
    const Test *test;
    const IrLine *line;
    IrNode original;
} Subject;

static const char *after_prefix(const char *text, const char *prefix) {
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *directive(const Test *test, const char *prefix) {
    for (ptrdiff_t i = 0; i < arrlen(test->lines); i++) {
        const char *rest = after_prefix(test->lines[i].comment, prefix);
        if (rest)
            return rest;
    }
    return NULL;
}

/* Of a node, block or symbol. NULL if the text did not name it. */
static const char *name_of(const Test *test, const void *thing) {
    for (const IrLine *line = test->lines; line < test->lines + arrlen(test->lines); line++) {
        if (line->node == thing || line->block == thing || line->symbol == thing)
            return line->name;
    }
    return NULL;
}

static const IrBlock *block_holding(const IrGraph *graph, const IrNode *wanted) {
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, (wanted->op == IR_PHI ? block->phis : block->nodes)) {
            if (node == wanted)
                return block;
        }
    }
    return NULL;
}

static void describe_value(FILE *out, const Test *test, const IrNode *value);

static void describe_values(FILE *out, const Test *test, IrNode *const *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", out);
        describe_value(out, test, values[i]);
    }
}

static void describe_operation(FILE *out, const Test *test, const IrNode *node) {
    fprintf(out, "%s(", ir_op_info[node->op].text);
    describe_values(out, test, node->inputs, node->input_count);
    fputc(')', out);
}

static void describe_value(FILE *out, const Test *test, const IrNode *value) {
    const char *name = name_of(test, value->op == IR_SYMBOL ? (const void *)value->symbol : value);
    if (name)
        fputs(name, out);
    else if (value->op == IR_CONSTANT)
        ir_print_constant(out, value);
    else if (value->op == IR_PHI)
        fputs("phi", out);
    else
        describe_operation(out, test, value);
}

static void describe_fate(FILE *out, const Subject *subject, const char *argument) {
    const IrGraph *graph = &subject->test->graph;
    const IrNode *node = subject->line->node;
    if (!node) {
        fputs(subject->line->block->order < arrlenu(graph->blocks) ? "kept" : "removed", out);
        return;
    }
    const IrBlock *block = block_holding(graph, node);
    const char *label = block ? name_of(subject->test, block) : NULL;
    if (!block)
        fputs("removed", out);
    else if (block != subject->original.block)
        fprintf(out, "moved to %s", label ? label : "a new block");
    else
        fputs(node->op == subject->original.op ? "kept" : "changed", out);
}

static void describe_outcome(FILE *out, const Subject *subject, const char *argument) {
    IrNode *node = subject->line->node;
    fputs("becomes ", out);
    if (node->replacement)
        describe_value(out, subject->test, ir_resolved(node));
    else if (block_holding(&subject->test->graph, node))
        describe_operation(out, subject->test, node);
}

static void describe_flag(FILE *out, const Subject *subject, const char *name) {
    const IrNode *node = subject->line->node;
    const void *record = node ? (const void *)node : &subject->test->graph;
    const Attribute *flag = attribute_named(node ? node_attributes : graph_attributes, record, name);
    if (!flag && node && node->state)
        flag = attribute_named(state_attributes, record = node->state, name);
    if (flag)
        fprintf(out, "%s %s", attribute_get(flag, record) ? "has" : "lacks", name);
}

static void describe_slot(FILE *out, const Subject *subject, const char *argument) {
    uint32_t slot = subject->line->node->slot;
    fprintf(out, slot ? "lives in slot %u" : "lives in no slot", slot);
}

static void describe_state(FILE *out, const Subject *subject, const char *argument) {
    const IrState *state = subject->line->node->state;
    fputs("resumes with ", out);
    if (state)
        describe_values(out, subject->test, state->values, state->count);
}

static void describe_recorded(FILE *out, const Subject *subject, const char *argument) {
    const IrState *state = subject->line->node->state;
    fputs("records ", out);
    if (state)
        describe_values(out, subject->test, state->recorded, arrlenu(state->recorded));
}

static void describe_count(FILE *out, const Subject *subject, const char *argument) {
    const char *op = argument + strspn(argument, "0123456789 ");
    unsigned count = 0;
    FOR_EACH(block, subject->test->graph.blocks) {
        FOR_EACH(node, block->nodes) {
            if (subject->line->is_graph || subject->line->block == block)
                count += strcmp(ir_op_info[node->op].text, op) == 0;
        }
    }
    for (IrOp known = 0; known < IR_OP_COUNT; known++) {
        if (strcmp(ir_op_info[known].text, op) == 0)
            fprintf(out, "holds %u %s", count, op);
    }
}

static void describe_guards(FILE *out, const Subject *subject, const char *argument) {
    FOR_EACH(node, subject->line->block->nodes) {
        if (node->op == IR_GUARD) {
            fputs(ftell(out) == 0 ? "guards " : " then ", out);
            describe_value(out, subject->test, node->inputs[0]);
        }
    }
}

static void describe_successors(FILE *out, const Subject *subject, const char *argument) {
    FOR_EACH(successor, subject->line->node->block->successors) {
        const char *label = name_of(subject->test, successor);
        fprintf(out, "%s %s", ftell(out) == 0 ? "leads to" : ",", label ? label : "a new block");
    }
}

enum { OF_NODE = 1, OF_BLOCK = 2, OF_GRAPH = 4 };

static const struct {
    const char *verb;
    unsigned subjects;
    void (*describe)(FILE *out, const Subject *subject, const char *argument);
} verbs[] = {
    {"kept", OF_NODE | OF_BLOCK, describe_fate}, {"removed", OF_NODE | OF_BLOCK, describe_fate},
    {"moved to ", OF_NODE, describe_fate},       {"becomes ", OF_NODE, describe_outcome},
    {"has ", OF_NODE | OF_GRAPH, describe_flag}, {"lacks ", OF_NODE | OF_GRAPH, describe_flag},
    {"resumes with ", OF_NODE, describe_state},  {"records ", OF_NODE, describe_recorded},
    {"leads to ", OF_NODE, describe_successors}, {"holds ", OF_BLOCK | OF_GRAPH, describe_count},
    {"guards ", OF_BLOCK, describe_guards},      {"lives in ", OF_NODE, describe_slot},
};

static bool meets(const Subject *subject, const char *expected) {
    const IrLine *line = subject->line;
    unsigned kind = line->node ? OF_NODE : line->block ? OF_BLOCK : line->is_graph ? OF_GRAPH : 0;
    char *actual;
    size_t size;
    FILE *out = open_memstream(&actual, &size);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        const char *argument = after_prefix(expected, verbs[i].verb);
        if (argument && verbs[i].subjects & kind)
            verbs[i].describe(out, subject, argument);
    }
    fclose(out);
    bool is_met = size > 0 && strcmp(actual, expected) == 0;
    if (!is_met)
        warnx("%s:%u: expected '%s', found '%s'", subject->test->path, line->number, expected, actual);
    free(actual);
    return is_met;
}

/* Expectations are joined by " and ", and may end with a reason in brackets. */
static bool meets_all(const Subject *subject) {
    const char *list = after_prefix(subject->line->comment, " expect: "), *reason = strstr(list, " (");
    char *copy = strndup(list, reason ? (size_t)(reason - list) : strlen(list));
    bool are_met = true;
    for (char *expected = copy, *next; expected; expected = next) {
        if ((next = strstr(expected, " and "))) {
            *next = '\0';
            next += strlen(" and ");
        }
        are_met &= meets(subject, expected);
    }
    free(copy);
    return are_met;
}

static char *text_of(const IrGraph *graph) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    ir_print(out, graph);
    fclose(out);
    return text;
}

static void verify_and_round_trip(const Test *test, const char *step) {
    char *fault = ir_verify(&test->graph);
    if (fault)
        errx(1, "%s: after %s: %s", test->path, step, fault);
    char *text = text_of(&test->graph);
    IrGraph copy;
    IrLine *lines;
    if ((fault = ir_parse(&copy, text, &lines)) || (fault = ir_verify(&copy)))
        errx(1, "%s: after %s, in the printed graph: %s\n%s", test->path, step, fault, text);
    char *again = text_of(&copy);
    if (strcmp(text, again) != 0)
        errx(1, "%s: after %s, this:\n%sreads back as:\n%s", test->path, step, text, again);
    free(again);
    free(text);
    arrfree(lines);
    ir_free(&copy);
}

static void run_passes(Test *test, const char *names) {
    char *copy = strdup(names);
    for (char *rest = copy, *name; (name = strsep(&rest, " "));) {
        const Pass *pass = pass_named(name);
        if (!pass)
            errx(1, "%s: there is no pass named '%s'", test->path, name);
        pass->run(&test->graph);
        verify_and_round_trip(test, name);
    }
    free(copy);
}

static bool passes_meet_expectations(Test *test, const char *pass_names) {
    Subject *subjects = NULL;
    for (const IrLine *line = test->lines; line < test->lines + arrlen(test->lines); line++) {
        if (after_prefix(line->comment, " expect: "))
            arrput(subjects, ((Subject){test, line, line->node ? *line->node : (IrNode){0}}));
    }
    if (!subjects)
        errx(1, "%s expects nothing", test->path);
    run_passes(test, pass_names);
    bool are_met = true;
    for (ptrdiff_t i = 0; i < arrlen(subjects); i++)
        are_met &= meets_all(&subjects[i]);
    arrfree(subjects);
    return are_met;
}

static bool prints_as(const Test *test, const char *source) {
    while (*source == ';')
        source += strcspn(source, "\n"), source += *source == '\n';
    char *text = text_of(&test->graph);
    bool is_same = strcmp(text, source) == 0;
    if (!is_same)
        warnx("%s prints differently", test->path);
    free(text);
    return is_same;
}

int main(int count, char **arguments) {
    if (count != 2)
        errx(2, "usage: run_ir_test FILE.ir");
    Test test = {arguments[1]};
    const char *source = whole_file_read(test.path, INT32_MAX).bytes;
    if (!source)
        err(1, "cannot read %s", test.path);
    const char *error = ir_parse(&test.graph, source, &test.lines);
    const char *expected_error = directive(&test, " error: "), *pass_names = directive(&test, " run: ");
    if (expected_error) {
        error = error ? error : ir_verify(&test.graph);
        if (!error || !strstr(error, expected_error))
            errx(1, "%s: expected the error '%s', found '%s'", test.path, expected_error, error ? error : "");
        return 0;
    }
    if (error)
        errx(1, "%s: %s", test.path, error);
    if (!pass_names && !directive(&test, " prints: itself"))
        errx(1, "%s has no directive", test.path);
    verify_and_round_trip(&test, "parsing");
    if (pass_names ? passes_meet_expectations(&test, pass_names) : prints_as(&test, source))
        return 0;
    ir_print(stderr, &test.graph);
    return 1;
}

/* An entry is two sized blocks: the key, which says what was asked, and the answer. */
#include "vm/query/question_log.h"

#include "vm/support/containers.h"

#include <search.h>
#include <string.h>

static void write_key(Wire *wire, Question question) {
    WIRE_VALUE(wire, question.id);
    for (const Item *argument = question.arguments; argument->kind != ITEM_END; argument++) {
        if (argument->kind != ITEM_RESULT)
            wire_item(wire, *argument);
    }
}

/* After a false answer, a result may hold a field of the program's that the compile never saw. */
static void wire_answer(Wire *wire, Question question) {
    wire_item(wire, question.answer);
    for (const Item *argument = question.arguments; argument->kind != ITEM_END; argument++) {
        if (argument->kind == ITEM_RESULT && *(const bool *)question.answer.place)
            wire_item(wire, *argument);
    }
}

static void append_part(Wire *log, Question question, void (*write)(Wire *wire, Question question)) {
    Wire part = {0};
    write(&part, question);
    size_t size = arrlenu(part.written);
    wire_sized_block(log, part.written, &size);
    arrfree(part.written);
}

void question_log_append(Wire *log, Question question) {
    append_part(log, question, write_key);
    append_part(log, question, wire_answer);
}

typedef struct Part {
    const void *bytes;
    size_t size;
} Part;

typedef struct Asked {
    Part key;
    Part *answers; /* An stb_ds array. */
    size_t next;
} Asked;

static int compare_keys(const void *one, const void *other) {
    Part left = ((const Asked *)one)->key, right = ((const Asked *)other)->key;
    if (left.size != right.size)
        return left.size < right.size ? -1 : 1;
    return memcmp(left.bytes, right.bytes, left.size);
}

static Asked *find_asked(const Answers *answers, Part key) {
    Asked **found = tfind(&(Asked){key}, &answers->tree, compare_keys);
    return found ? *found : NULL;
}

static Asked *add_asked(Answers *answers, Part key) {
    Asked *asked = checked_calloc(1, sizeof *asked);
    asked->key = key;
    if (!tsearch(asked, &answers->tree, compare_keys))
        fatal("out of native memory for a recording");
    return asked;
}

static Part read_part(Wire *log) {
    Part part = {0};
    part.bytes = wire_sized_block(log, NULL, &part.size);
    return part;
}

Answers answers_read(const void *log, size_t size) {
    Answers answers = {0};
    for (Wire wire = wire_reading(log, size); wire.next < wire.end;) {
        Part key = read_part(&wire), answer = read_part(&wire);
        Asked *asked = find_asked(&answers, key) ?: add_asked(&answers, key);
        arrput(asked->answers, answer);
    }
    return answers;
}

bool answers_give(Answers *answers, Question question) {
    Wire key = {0};
    write_key(&key, question);
    Asked *asked = find_asked(answers, (Part){key.written, arrlenu(key.written)});
    arrfree(key.written);
    if (!asked)
        return false;
    Part answer = asked->answers[asked->next];
    asked->next += asked->next + 1 < arrlenu(asked->answers);
    Wire wire = wire_reading(answer.bytes, answer.size);
    wire_answer(&wire, question);
    return true;
}

static void rewind_asked(const void *node, VISIT visit, int depth) {
    (*(Asked *const *)node)->next = 0;
}

void answers_rewind(Answers *answers) {
    twalk(answers->tree, rewind_asked);
}

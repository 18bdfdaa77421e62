/* The questions of one compile with their answers, in the order in which they were asked. Logging changes no
 * answer, so a question that is asked twice may have two: counters move, and classes get initialized. */
#pragma once

#include "vm/query/question_items.h"

#define AS_ENUM(Answer, name, source, parameters, arguments) ID_OF_##name,
typedef enum __attribute__((packed)) QuestionId { QUESTIONS(AS_ENUM) } QuestionId;
#undef AS_ENUM

typedef struct Question {
    QuestionId id;
    const Item *arguments; /* Up to an ITEM_END. */
    Item answer;
} Question;

#define QUESTION(name, arguments, answer) ((Question){ID_OF_##name, (Item[]){ITEMS arguments {0}}, ITEM(answer)})

void question_log_append(Wire *log, Question question);

/* A log's answers, by question. It lasts as long as the process. */
typedef struct Answers {
    void *tree;
} Answers;

Answers answers_read(const void *log, size_t size);

/* Fills in the question's next answer, or its last if they have all been given. False if the log has none. */
MUST_CHECK bool answers_give(Answers *answers, Question question);

/* Makes each question's first answer its next. */
void answers_rewind(Answers *answers);

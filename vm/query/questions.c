/* The questions in a running VM: each is answered, logged if the compile is being recorded, and noted if its
 * code is to be kept. */
#include "vm/query/answers.h"
#include "vm/query/kept/conditions.h"
#include "vm/query/kept/notes.h"
#include "vm/query/question_log.h"
#include "vm/support/fatal.h"

static _Thread_local Wire *present_log;
static _Thread_local Conditions *present_conditions;

void query_keep_log(Wire *log) {
    present_log = log;
}

Conditions *conditions_begin(void) {
    return present_conditions = checked_calloc(1, sizeof(Conditions));
}

void conditions_end(void) {
    present_conditions = NULL;
}

#define DEFINE_QUESTION(Answer, name, source, parameters, arguments, noting)     \
    Answer name parameters {                                                     \
        Answer answer = source arguments;                                        \
        if (UNLIKELY(present_log))                                               \
            question_log_append(present_log, QUESTION(name, arguments, answer)); \
        if (present_conditions)                                                  \
            noting;                                                              \
        return answer;                                                           \
    }

#define AS_BINDING(Answer, name, source, parameters, arguments)  \
    DEFINE_QUESTION(Answer, name, source, parameters, arguments, \
                    note_##name(present_conditions, answer WITHOUT_PARENTHESES arguments))
#define AS_FREE(Answer, name, source, parameters, arguments) \
    DEFINE_QUESTION(Answer, name, source, parameters, arguments, (void)0)
BINDING_QUESTIONS(AS_BINDING)
FREE_QUESTIONS(AS_FREE)

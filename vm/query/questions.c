/* The questions in a running VM: each is answered, and logged if the compile is being recorded. */
#include "vm/query/answers.h"
#include "vm/query/question_log.h"

static _Thread_local Wire *present_log;

void query_keep_log(Wire *log) {
    present_log = log;
}

#define AS_FUNCTION(Answer, name, source, parameters, arguments)                 \
    Answer name parameters {                                                     \
        Answer answer = source arguments;                                        \
        if (UNLIKELY(present_log))                                               \
            question_log_append(present_log, QUESTION(name, arguments, answer)); \
        return answer;                                                           \
    }
QUESTIONS(AS_FUNCTION)

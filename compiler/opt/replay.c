#include "compiler/opt/replay.h"

#include "vm/query/question_log.h"

static Answers answers;
static bool has_recording;

static void answer_from_recording(Question question, const char *name) {
    /* IR text has no VM, so no debugger. */
    if (!has_recording && question.id == ID_OF_query_is_debuggable)
        return;
    if (!answers_give(&answers, question))
        fatal("the compiler asks %s about something that the recorded compile did not; if the builder has "
              "changed, record again with this build",
              name);
}

#define AS_FUNCTION(Answer, name, source, parameters, arguments)         \
    Answer name parameters {                                             \
        Answer answer = {0};                                             \
        answer_from_recording(QUESTION(name, arguments, answer), #name); \
        return answer;                                                   \
    }
QUESTIONS(AS_FUNCTION)

Job *replay_build(const Recording *recording) {
    answers = answers_read(recording->log, recording->log_size);
    has_recording = true;
    RegisterCode *code = (RegisterCode *)query_method(recording->request.method).code;
    Job *job = job_new((CompileRequest){recording->request, recording->hoisting, code}, (Query){0});
    job->graph.keeps_origins |= recording->keeps_origins;
    job->graph.keeps_positions |= recording->keeps_positions;
    answers_rewind(&answers); /* The log starts with the build. */
    job_build(job);
    return job;
}

/* lungo-opt: the peak compiler with no VM. docs/lungo-opt.md describes it. */
#include "compiler/driver/backend_guard.h"
#include "compiler/driver/pipelines.h"
#include "compiler/inspect/inspection.h"
#include "compiler/opt/command_line.h"
#include "compiler/opt/failures.h"
#include "compiler/opt/replay.h"
#include "compiler/opt/steps.h"
#include "compiler/opt/text_input.h"
#include "compiler/record/settings.h"
#include "vm/support/flags.h"
#include "vm/support/whole_file.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

enum { MAX_INPUT_MEGABYTES = 256 };

static WholeFile read_input(const char *path) {
    WholeFile input =
        whole_file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, MAX_INPUT_MEGABYTES << 20);
    if (!input.bytes && errno == EFBIG)
        fatal("it is over the limit of %d MB", MAX_INPUT_MEGABYTES);
    if (!input.bytes)
        fatal("cannot read it: %m");
    return input;
}

static void configure(void) {
    require_success(pipelines_configure());
    backend_guard_start();
    inspection_start();
}

static Job *start_from_text(WholeFile input, Output output) {
    if (strlen(input.bytes) != input.size)
        fatal("it is neither IR text nor a recording");
    if (output == OUTPUT_CODE || output == OUTPUT_CHECK || flags.compile_pages || flags.compile_log)
        fatal("--check, --print=code, -XX:CompilePages and -XX:CompileLog need a recording, not IR text");
    configure();
    Job *job = text_input_parse(input.bytes);
    inspection_begin(job);
    return job;
}

static Job *start_from_recording(const Recording *recording, Output output) {
    if (output == OUTPUT_CHECK && !recording->llvm_ir)
        fatal("the recorded compile ended before it had LLVM IR, so there is nothing to compare with");
    if (output == OUTPUT_CHECK && flags.compile_pages && !recording->keeps_positions)
        fatal("--check cannot go with -XX:CompilePages, which adds debug locations to the LLVM IR");
    require_success(settings_restore(recording->settings));
    configure();
    return replay_build(recording);
}

static void *run(void *context) {
    const CommandLine *command = context;
    failures_report_for(command->path);
    WholeFile input = read_input(command->path);
    if (recording_is_in(input.bytes, input.size)) {
        Recording recording;
        require_success(recording_read(input.bytes, input.size, &recording));
        steps_run(start_from_recording(&recording, command->output), command->output, &recording);
    } else {
        steps_run(start_from_text(input, command->output), command->output, NULL);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        fatal("cannot write the output: %m");
    return NULL;
}

int main(int count, char **arguments) {
    flags.verify_ir = true;
    CommandLine command = command_line_parse(count, arguments);
    pthread_t thread;
    int error = backend_start_thread(&thread, run, &command);
    if (error)
        fatal("cannot start a thread: %s", strerror(error));
    pthread_join(thread, NULL);
    return EXIT_SUCCESS;
}

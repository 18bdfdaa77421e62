#include "vm/profiler/profiler.h"

#include "vm/profiler/call_tree.h"
#include "vm/profiler/cpu_timers.h"
#include "vm/profiler/profile_files.h"
#include "vm/profiler/sampler.h"
#include "vm/support/clock.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/placeholders.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_running;
static _Atomic int64_t last_interval;
static FILE *_Atomic flag_file;

bool profiler_start(int64_t interval) {
    pthread_mutex_lock(&lock);
    bool starts = !is_running;
    if (starts) {
        if (flag_find("DebugNonSafepoints")->origin == FLAG_FROM_DEFAULT)
            (void)!flag_set(flag_find("DebugNonSafepoints"), "true", FLAG_FROM_ERGONOMICS);
        sampler_start(interval * NANOSECONDS_PER_MILLISECOND);
        last_interval = interval;
    }
    is_running = true;
    pthread_mutex_unlock(&lock);
    return starts;
}

bool profiler_stop(void) {
    pthread_mutex_lock(&lock);
    bool stops = is_running;
    if (stops)
        sampler_stop();
    is_running = false;
    pthread_mutex_unlock(&lock);
    return stops;
}

bool profiler_has_run(void) {
    return last_interval != 0;
}

static void print_losses(FILE *out) {
    if (call_tree().unplaced_samples)
        fprintf(out, "The profile is full: %" PRIu64 " samples have no stack\n",
                call_tree().unplaced_samples);
    if (cpu_timers_refused())
        fprintf(out, "%" PRIu32 " threads are not sampled, for lack of timers (ulimit -i)\n",
                cpu_timers_refused());
}

void profiler_print_status(FILE *out) {
    pthread_mutex_lock(&lock);
    if (profiler_has_run()) {
        fprintf(out, "The profiler %s, with %" PRIu64 " samples of %" PRId64 " ms of processor time\n",
                is_running ? "is running" : "has stopped", call_tree().samples, (int64_t)last_interval);
        print_losses(out);
    } else {
        fputs("The profiler has not been started\n", out);
    }
    pthread_mutex_unlock(&lock);
}

void profiler_write(FILE *out, const char *name) {
    pthread_mutex_lock(&lock);
    if (fnmatch("*.html", name, FNM_CASEFOLD) == 0)
        profile_write_flame_graph(out, last_interval);
    else
        profile_write_collapsed(out);
    pthread_mutex_unlock(&lock);
}

void profiler_start_by_flag(void) {
    if (!flags.profile)
        return;
    if (!is_profile_interval(flags.profile_interval))
        fatal_at_start("-XX:ProfileInterval must be from 1 to %d milliseconds", MAX_PROFILE_INTERVAL);
    char *path = placeholders_expand(flags.profile, "pt");
    if (!(flag_file = fopen(path, "we")))
        fatal_at_start("Cannot write the profile \"%s\": %m", path);
    free(path);
    profiler_start(flags.profile_interval);
}

void profiler_finish_by_flag(void) {
    FILE *file = atomic_exchange(&flag_file, NULL);
    if (!file)
        return;
    profiler_stop();
    profiler_write(file, flags.profile);
    if (ferror(file) | fclose(file))
        vm_warn("Cannot write the profile \"%s\": %m", flags.profile);
    print_losses(vm_stderr());
}

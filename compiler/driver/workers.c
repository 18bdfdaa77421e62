#include "compiler/driver/workers.h"

#include "compiler/cache/store.h"
#include "compiler/driver/backend_guard.h"
#include "compiler/driver/backend_library.h"
#include "compiler/driver/policy.h"
#include "compiler/driver/processor_share.h"
#include "compiler/driver/room.h"
#include "vm/support/flags.h"
#include "vm/support/printable.h"

#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    MAX_THREADS = 12,
    BACKLOG_PER_THREAD = 16,
    FULL_BATCH = 24,
    HEAT_WORTH_A_BATCH = 400000,
    GATHERING_STEPS = 100,
    GATHERING_STEP_MICROSECONDS = 2000,
    PEAK_NICENESS = 5,
    SECONDS_BEFORE_RESTING = 3,
};

typedef struct Crew {
    Queue queue;
    pthread_cond_t has_work;
    int size, busy;
    int processors; /* That it is meant to have. */
    ProcessorShare share;
} Crew;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */
static pthread_cond_t has_served = PTHREAD_COND_INITIALIZER;
static Crew crews[TIER_COUNT] = {[TIER_QUICK].has_work = PTHREAD_COND_INITIALIZER,
                                 [TIER_PEAK].has_work = PTHREAD_COND_INITIALIZER};
static int thread_budget; /* How many may compile at once before peak compiles give way. */
static bool is_unavailable, has_rested;
static const Batch *batches[2 * MAX_THREADS]; /* One for each thread. */
static _Atomic size_t batch_count;

/* Half of the processors, of which the quick tier gets a third. Each tier has at least one thread. */
static void size_crews(void) {
    int64_t wanted = flags.compiler_count > 0 ? flags.compiler_count : query_processor_count() / 2;
    thread_budget = (int)MAX(MIN(wanted, MAX_THREADS), 1);
    crews[TIER_QUICK].processors = MAX(thread_budget / 3, 1);
    crews[TIER_PEAK].processors = MAX(thread_budget - crews[TIER_QUICK].processors, 1);
    crews[TIER_QUICK].queue.keeps_stale = crews[TIER_PEAK].queue.keeps_stale = !flags.background_compilation;
}

static int thread_limit(const Crew *crew) {
    if (flags.compiler_count > 0)
        return crew->processors;
    return MIN(share_threads_for(&crew->share, crew->processors), MAX_THREADS);
}

static bool may_work(Tier tier) {
    const Crew *crew = &crews[tier];
    bool gives_way = tier == TIER_PEAK && thread_budget == 1 && crews[TIER_QUICK].queue.waiting >= FULL_BATCH;
    return crew->queue.waiting > 0 && crew->busy < thread_limit(crew) && !gives_way && !is_unavailable;
}

/* The compiler's memory goes back to the system once no thread has had work for a while. */
static void rest_if_all_idle(const Backend *backend) {
    static const int64_t delay = (int64_t)SECONDS_BEFORE_RESTING * NANOSECONDS_PER_SECOND;
    if (has_rested || crews[TIER_QUICK].busy + crews[TIER_PEAK].busy > 0 ||
        monotonic_nanoseconds() -
                MAX(crews[TIER_QUICK].queue.measured_at, crews[TIER_PEAK].queue.measured_at) <
            delay)
        return;
    has_rested = true;
    pthread_mutex_unlock(&lock);
    store_save();
    backend_enter();
    backend->rest();
    backend_leave();
    malloc_trim(0);
    pthread_mutex_lock(&lock);
}

/* Lets a batch fill, until the wait has cost the program about as much as a small batch would waste. */
static bool should_gather(Crew *crew) {
    pthread_mutex_lock(&lock);
    bool is_early = crew->queue.waiting < FULL_BATCH && queue_heat(&crew->queue) < HEAT_WORTH_A_BATCH;
    pthread_mutex_unlock(&lock);
    return is_early;
}

static void pause_briefly(void *unused) {
    usleep(GATHERING_STEP_MICROSECONDS);
}

static void gather(const Batch *batch) {
    for (int i = 0; i < GATHERING_STEPS && should_gather(&crews[batch->tier]); i++)
        query_outside(batch->thread, pause_briefly, NULL);
}

static void await_work(void *context) {
    const Batch *batch = context;
    Crew *crew = &crews[batch->tier];
    store_save_if_due();
    pthread_mutex_lock(&lock);
    crew->busy--;
    if (batch->tier == TIER_QUICK && may_work(TIER_PEAK))
        pthread_cond_broadcast(&crews[TIER_PEAK].has_work);
    while (!may_work(batch->tier)) {
        struct timespec deadline;
        clock_gettime(CLOCK_MONOTONIC, &deadline);
        deadline.tv_sec += SECONDS_BEFORE_RESTING;
        if (has_rested || is_unavailable)
            pthread_cond_wait(&crew->has_work, &lock);
        else if (pthread_cond_clockwait(&crew->has_work, &lock, CLOCK_MONOTONIC, &deadline) == ETIMEDOUT)
            rest_if_all_idle(batch->backend);
    }
    crew->busy++;
    has_rested = false;
    pthread_mutex_unlock(&lock);
}

/* In the Java state, so that no class is unloaded before the compile has pinned it. */
static bool take(Tier tier, Request *request) {
    pthread_mutex_lock(&lock);
    bool has_taken = queue_take(&crews[tier].queue, request);
    pthread_mutex_unlock(&lock);
    return has_taken;
}

static void end_request(Tier tier, Request request) {
    pthread_mutex_lock(&lock);
    queue_done(&crews[tier].queue, request);
    pthread_cond_broadcast(&has_served);
    pthread_mutex_unlock(&lock);
}

static void job_is_done(const CompileRequest *request, CompileOutcome outcome) {
    const BuildRequest *build = &request->build;
    if (outcome == COMPILE_LACKED_ROOM)
        room_was_lacking();
    policy_learn(request, outcome);
    end_request(build->tier, (Request){request->code, build->loop_position});
}

static void serve_batch(Batch *batch) {
    Stint begun = stint_begin();
    bool has_room = room_make(batch->thread);
    for (Request request; batch_has_room(batch) && take(batch->tier, &request);) {
        int32_t loop_position = (int32_t)request.loop_position;
        if (has_room && query_tier(request.code->method, loop_position) <= batch->tier)
            batch_add(batch, policy_plan(request.code, loop_position, batch->tier));
        else
            end_request(batch->tier, request);
    }
    if (batch->jobs)
        batch_finish(batch, job_is_done);
    Stint stint = stint_end(begun);
    pthread_mutex_lock(&lock);
    share_add(&crews[batch->tier].share, stint);
    pthread_mutex_unlock(&lock);
}

static void prepare(void *context) {
    Batch *batch = context;
    batch->backend = backend_load();
    if (batch->backend) {
        backend_enter();
        batch->session = batch->backend->open(batch->tier);
        backend_leave();
        return;
    }
    pthread_mutex_lock(&lock);
    is_unavailable = true;
    pthread_cond_broadcast(&has_served);
    pthread_mutex_unlock(&lock);
}

/* The class library sets the user's locale, but IR text and pages need a point in their numbers. */
static void use_decimal_point(void) {
    uselocale(newlocale(LC_NUMERIC_MASK, "C", duplocale(LC_GLOBAL_LOCALE)));
}

/* Without LLVM, it waits for ever. */
static void *serve(void *crew) {
    use_decimal_point();
    Batch batch = {.tier = (Tier)((Crew *)crew - crews)};
    pthread_setname_np(pthread_self(), batch.tier == TIER_QUICK ? "Lungo Quick" : "Lungo Peak");
    /* Where processors are short, the program and the quick tier come first. */
    if (batch.tier == TIER_PEAK)
        (void)!nice(PEAK_NICENESS);
    batch.thread = query_attach_thread();
    batches[batch_count++] = &batch;
    query_outside(batch.thread, prepare, &batch);
    for (;;) {
        query_outside(batch.thread, await_work, &batch);
        if (batch.tier == TIER_QUICK && flags.background_compilation)
            gather(&batch);
        serve_batch(&batch);
    }
}

static void start_thread(Crew *crew) {
    pthread_t id;
    if (backend_start_thread(&id, serve, crew) == 0) {
        crew->size++;
        crew->busy++;
    }
}

typedef struct Wait {
    Crew *crew;
    Request request;
} Wait;

static void await_request(void *context) {
    const Wait *wait = context;
    pthread_mutex_lock(&lock);
    while (wait->crew->size > 0 && !is_unavailable && queue_has(&wait->crew->queue, wait->request))
        pthread_cond_wait(&has_served, &lock);
    pthread_mutex_unlock(&lock);
}

void workers_request(Thread *thread, Tier tier, RegisterCode *code, int32_t loop_position) {
    Wait wait = {&crews[tier], {code, loop_position}};
    Crew *crew = wait.crew;
    pthread_mutex_lock(&lock);
    if (thread_budget == 0)
        size_crews();
    if (!is_unavailable) {
        queue_add(&crew->queue, wait.request);
        if (crew->size < thread_limit(crew) && crew->queue.waiting > (size_t)crew->size * BACKLOG_PER_THREAD)
            start_thread(crew);
        if (may_work(tier))
            pthread_cond_signal(&crew->has_work);
    }
    pthread_mutex_unlock(&lock);
    if (!flags.background_compilation)
        query_outside(thread, await_request, &wait);
}

size_t workers_backlog(Tier tier) {
    return crews[tier].queue.waiting / (size_t)MAX(crews[tier].processors, 1);
}

/* No thread waits for such a request, since it would be running the method. */
void workers_drop_unloading(void) {
    pthread_mutex_lock(&lock);
    queue_drop_unloading(&crews[TIER_QUICK].queue);
    queue_drop_unloading(&crews[TIER_PEAK].queue);
    pthread_mutex_unlock(&lock);
}

void workers_print_compiles(FILE *out) {
    for (size_t i = 0; i < batch_count && batches[i]; i++) {
        FOR_EACH(job, batches[i]->jobs) {
            fprintf(out, "  %p %s ", (void *)batches[i]->thread, tier_name(batches[i]->tier));
            print_on_one_line(out, job->name);
            fputc('\n', out);
        }
    }
}

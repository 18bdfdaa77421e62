/* The hottest request is served first: the one whose method the interpreter is spending most time on now. */
#include "compiler/driver/queue.h"

#include "compiler/driver/policy.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"

#include <pthread.h>

enum {
    THREAD_STACK_SIZE = 32 << 20, /* LLVM recurses. Only what it uses is ever touched. */
    RATE_INTERVAL_NANOSECONDS = 20 * 1000 * 1000,
};

/* Each interval keeps this much of a request's earlier rate. */
#define RATE_MEMORY 0.9

typedef struct Request {
    RegisterCode *code;
    int32_t loop_position;
    double work, rate;
    int64_t measured_at;
} Request;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Request *requests;
static Request running; /* Zeroed while the thread is idle. */
static bool is_started, is_unavailable;

static bool is_same(const Request *one, const Request *other) {
    return one->code == other->code && one->loop_position == other->loop_position;
}

static bool is_pending(const Request *request) {
    for (ptrdiff_t i = 0; i < arrlen(requests); i++) {
        if (is_same(&requests[i], request))
            return true;
    }
    return is_same(&running, request);
}

static void update_rate(Request *request, int64_t now) {
    if (now - request->measured_at < RATE_INTERVAL_NANOSECONDS)
        return;
    double work = policy_work_done(request->code);
    double rate = (work - request->work) / (double)(now - request->measured_at);
    request->rate = request->rate * RATE_MEMORY + rate * (1 - RATE_MEMORY);
    request->work = work;
    request->measured_at = now;
}

static Request take_hottest(void) {
    int64_t now = monotonic_nanoseconds();
    ptrdiff_t best = 0;
    for (ptrdiff_t i = 0; i < arrlen(requests); i++) {
        update_rate(&requests[i], now);
        if (requests[i].rate > requests[best].rate)
            best = i;
    }
    Request request = requests[best];
    arrdel(requests, best);
    return request;
}

/* Without LLVM, it waits for ever. */
static void await_work(void *unused) {
    pthread_mutex_lock(&lock);
    while (is_unavailable || arrlen(requests) == 0)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

/* Ends the present request, and takes the next if there is one. This is done in the Java state, so that no
 * class is unloaded before the compile has pinned it. */
static bool advance(void) {
    pthread_mutex_lock(&lock);
    running = arrlen(requests) > 0 && !is_unavailable ? take_hottest() : (Request){0};
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    return running.code != NULL;
}

static void *serve(void *unused) {
    pthread_setname_np(pthread_self(), "Lungo Compiler");
    Thread *thread = query_attach_thread();
    if (!compile_prepare(thread)) {
        pthread_mutex_lock(&lock);
        is_unavailable = true;
        pthread_mutex_unlock(&lock);
    }
    for (;;) {
        while (advance())
            policy_compile(thread, running.code, running.loop_position);
        query_outside(thread, await_work, NULL);
    }
}

static void start_thread(void) {
    pthread_attr_t attributes;
    pthread_t id;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    is_started = pthread_create(&id, &attributes, serve, NULL) == 0;
    pthread_attr_destroy(&attributes);
}

static void await_request(void *request) {
    pthread_mutex_lock(&lock);
    while (is_started && !is_unavailable && is_pending(request))
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

void queue_request(Thread *thread, RegisterCode *code, int32_t loop_position) {
    Request request = {code, loop_position, policy_work_done(code), .measured_at = monotonic_nanoseconds()};
    pthread_mutex_lock(&lock);
    if (!is_unavailable && !is_pending(&request)) {
        arrput(requests, request);
        if (!is_started)
            start_thread();
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    if (!flags.background_compilation)
        query_outside(thread, await_request, &request);
}

/* No thread waits for such a request, since it would be running the method. */
void queue_drop_unloading(void) {
    pthread_mutex_lock(&lock);
    for (ptrdiff_t i = arrlen(requests); i-- > 0;)
        if (query_is_unloading(requests[i].code->method))
            arrdel(requests, i);
    pthread_mutex_unlock(&lock);
}

#include "compiler/driver/processor_share.h"

#include "vm/support/clock.h"

#include <math.h>

#define HALF_LIFE (2.0 * NANOSECONDS_PER_SECOND)

/* So much time with a whole processor is assumed besides, so that a brief crowd starts no thread. */
#define BENEFIT_OF_DOUBT (0.2 * NANOSECONDS_PER_SECOND)

/* A thread that gets this much of a processor needs no help. */
#define FAIR_SHARE 0.5

Stint stint_begin(void) {
    return (Stint){monotonic_nanoseconds(), clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID)};
}

Stint stint_end(Stint begun) {
    Stint now = stint_begin();
    return (Stint){now.elapsed - begun.elapsed, now.on_processor - begun.on_processor};
}

void share_add(ProcessorShare *share, Stint stint) {
    double kept = exp2(-(double)stint.elapsed / HALF_LIFE);
    share->elapsed = share->elapsed * kept + (double)stint.elapsed;
    share->on_processor = share->on_processor * kept + (double)stint.on_processor;
}

int share_threads_for(const ProcessorShare *share, int processors) {
    double each = (share->on_processor + BENEFIT_OF_DOUBT) / (share->elapsed + BENEFIT_OF_DOUBT);
    return each >= FAIR_SHARE ? processors : (int)ceil(processors / each);
}

#include "vm/heap/generations.h"

#include "vm/heap/collection.h"
#include "vm/heap/nursery.h"

#include <sys/param.h>

static Generation generation(size_t used, size_t planned) {
    return (Generation){used, MAX(used, planned)};
}

Generation young_generation(void) {
    return generation(nursery_bytes(), heap_sizing.young_budget);
}

Generation old_generation(void) {
    return generation(heap_sizing.old_bytes, heap_sizing.full_threshold);
}

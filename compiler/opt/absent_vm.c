/* What the compiler asks the VM to do, where there is none. No class is unloaded and no object collected.
 * Code is linked, so that it fails where it would in a VM and has its true size, but it is kept nowhere:
 * every place in low memory is one address, which nothing reads. */
#include "vm/query/query.h"
#include "vm/support/low_memory.h"

enum { NOWHERE = 1 << 20 };

void query_pin_class(Query *query, const Class *class) {}

void query_poll(Query *query) {}

uint32_t query_card_table(void) {
    return NOWHERE;
}

bool runtime_calls_place(void) {
    return true;
}

uint32_t runtime_call_address(RuntimeCall call) {
    return NOWHERE;
}

uintptr_t runtime_call_target(RuntimeCall call) {
    return NOWHERE;
}

uint32_t runtime_routine_address(const Routine *routine) {
    return NOWHERE;
}

uint8_t *code_region_allocate(size_t size) {
    return low_pointer(NOWHERE);
}

void code_region_write(uint8_t *start, const void *bytes, size_t size) {}

/* The compiler fills this one in, so it is real. */
Ref *query_new_constant_table(uint32_t count) {
    return low_alloc(count * sizeof(Ref));
}

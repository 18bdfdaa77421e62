/* Building interface tables, and selecting a method by receiver (JVMS 5.4.6).
 * A table is at most half full, so probing always ends at an empty slot. */
#include "vm/link/interface_table.h"

#include "vm/link/class_memory.h"
#include "vm/link/failed_selection.h"
#include "vm/link/vtable.h"

enum {
    MAX_SEARCHED_BITS = 7, /* No multiplier is sought for a table of more than 128 slots. */
    MULTIPLIERS_TRIED = 48,
};

static bool has_collisions(const Class *class, uint32_t multiplier, uint32_t shift) {
    unsigned __int128 taken = 0;
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        unsigned __int128 bit = (unsigned __int128)1
                                << interface_home(multiplier, shift, class->all_interfaces[i]);
        if (taken & bit)
            return true;
        taken |= bit;
    }
    return false;
}

/* Looks for a hash without collisions in the smallest table, then in one of twice the size. */
static void choose_hash(Class *class) {
    const uint32_t golden_ratio = 0x9e3779b1;
    uint32_t least_bits = 1;
    while (1u << least_bits < 2 * class->all_interface_count)
        least_bits++;
    class->interface_multiplier = golden_ratio;
    class->interface_shift = 32 - least_bits;
    for (uint32_t bits = least_bits; bits <= least_bits + 1 && bits <= MAX_SEARCHED_BITS; bits++) {
        uint32_t multiplier = golden_ratio;
        for (int attempt = 0; attempt < MULTIPLIERS_TRIED; attempt++, multiplier *= golden_ratio) {
            if (!has_collisions(class, multiplier, 32 - bits)) {
                class->interface_multiplier = multiplier;
                class->interface_shift = 32 - bits;
                return;
            }
        }
    }
}

static Selection select_for_interface(const Class *class, const Method *resolved) {
    Method *method = class_nearest_virtual(class, resolved->info->name, resolved->info->descriptor);
    if (method)
        return (Selection){.method = method};
    return select_in_interfaces(class, resolved->info->name, resolved->info->descriptor);
}

/* What a call of `resolved` on an instance of `class` runs. NULL with an exception pending. */
static Method *table_entry(Thread *thread, Class *class, Method *resolved) {
    Selection selection = select_for_interface(class, resolved);
    Method *selected = selection.method;
    bool fails = selection.is_ambiguous || !(selected->info->access & JVM_ACC_PUBLIC) ||
                 (method_is_abstract(selected) && selected != resolved);
    return fails ? failing_method_new(thread, class, resolved) : selected;
}

static uint32_t count_entries(const Class *interface) {
    for (uint32_t i = interface->method_count; i-- > 0;)
        if (interface->methods[i].dispatch_index != NO_DISPATCH)
            return (uint32_t)interface->methods[i].dispatch_index + 1;
    return 0;
}

static bool fill_entries(Thread *thread, Class *class, const Class *interface, uint32_t *entries) {
    for (Method *method = interface->methods; method < interface->methods + interface->method_count;
         method++) {
        if (method->dispatch_index == NO_DISPATCH)
            continue;
        Method *entry = table_entry(thread, class, method);
        if (!entry)
            return false;
        entries[method->dispatch_index] = low_address(entry);
    }
    return true;
}

static InterfaceSlot *claim_slot(Class *class, const Class *interface) {
    InterfaceSlot *slots = class->interface_slots;
    uint32_t index = interface_home(class->interface_multiplier, class->interface_shift, interface);
    if (slots[index].interface_word)
        slots[index].methods |= INTERFACE_SLOT_COLLIDED;
    while (slots[index].interface_word)
        index = (index + 1) & (UINT32_MAX >> class->interface_shift);
    slots[index].interface_word = class_word_of(interface);
    return &slots[index];
}

bool interface_table_build(Thread *thread, Class *class) {
    choose_hash(class);
    size_t slot_count = (size_t)1 << (32 - class->interface_shift);
    size_t entry_count = 0;
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        entry_count += count_entries(class->all_interfaces[i]);
    class->interface_slots =
        class_alloc_low(thread, class, slot_count * sizeof(InterfaceSlot) + entry_count * sizeof(uint32_t));
    if (!class->interface_slots)
        return false;

    uint32_t *entries = (uint32_t *)(class->interface_slots + slot_count);
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        const Class *interface = class->all_interfaces[i];
        claim_slot(class, interface)->methods = low_address(entries);
        if (!fill_entries(thread, class, interface, entries))
            return false;
        entries += count_entries(interface);
    }
    return true;
}

Method *method_select(const Class *receiver, Method *method) {
    if (method->dispatch_index == NO_DISPATCH)
        return method;
    if (!class_is_interface(method->holder))
        return vtable_method(receiver, (uint32_t)method->dispatch_index);
    if (UNLIKELY(!receiver->interface_slots))
        return class_is_subtype(receiver, method->holder) ? select_for_interface(receiver, method).method
                                                          : NULL;
    const InterfaceSlot *slot = interface_slot_find(receiver, method->holder);
    if (!slot)
        return NULL;
    const uint32_t *entries = low_pointer(slot->methods & ~(uint32_t)INTERFACE_SLOT_COLLIDED);
    return low_pointer(entries[method->dispatch_index]);
}

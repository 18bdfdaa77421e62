#include "vm/code/compiled_code.h"

#include "vm/code/code_region.h"
#include "vm/code/native_frame.h"
#include "vm/code/perf_map.h"
#include "vm/code/stubs.h"
#include "vm/heap/heap.h"
#include "vm/heap/root_visitor.h"
#include "vm/interp/profile.h"
#include "vm/link/hierarchy.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/safepoint.h"

/* Stopping the world is worth it once this many pieces of code wait to be freed. */
enum { SWEEP_AFTER = 128 };

_Atomic uint32_t code_epoch;
_Atomic bool code_is_held_back;

static CompiledCode **installed, **out_of_use;
static _Atomic uint64_t install_count;
static ptrdiff_t left_by_last_sweep;

/* The code in use that no Method points to: for loop headers, and what is dormant. */
static pthread_mutex_t entries_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    uint64_t key;
    CompiledCode *value;
} *other_entries;

static uint64_t entry_key(const Method *method, int32_t loop_position) {
    return (uint64_t)low_address(method) << 32 | (uint32_t)loop_position;
}

static CompiledCode *other_entry(const Method *method, int32_t loop_position) {
    uint64_t key = entry_key(method, loop_position);
    pthread_mutex_lock(&entries_lock);
    CompiledCode *code = hmget(other_entries, key);
    pthread_mutex_unlock(&entries_lock);
    return code;
}

static void set_other_entry(const CodeDescription *place, CompiledCode *code) {
    uint64_t key = entry_key(place->method, place->loop_position);
    pthread_mutex_lock(&entries_lock);
    if (code)
        hmput(other_entries, key, code);
    else
        (void)hmdel(other_entries, key);
    pthread_mutex_unlock(&entries_lock);
}

CompiledCode *code_for_loop(const Method *method, uint32_t position) {
    return other_entry(method, (int32_t)position);
}

static CompiledCode *code_in_place_of(const CodeDescription *place) {
    CompiledCode *awake = place->loop_position == METHOD_ENTRY ? place->method->compiled : NULL;
    return awake ? awake : other_entry(place->method, place->loop_position);
}

/* Sends new callers to `code`, or with NULL to the interpreter. */
static void set_entry(const CodeDescription *place, CompiledCode *code) {
    if (place->loop_position == METHOD_ENTRY) {
        place->method->entry = code ? code_entry(code) : (const void *)compiled_to_interpreted;
        place->method->compiled = code;
    }
    set_other_entry(place, place->loop_position == METHOD_ENTRY ? NULL : code);
}

const CodeSite *code_site(const CompiledCode *code, const NativeFrame *link, const void *return_address) {
    const CodeSite *sites = code->description.sites;
    if (code->description.tier == TIER_QUICK)
        return &sites[*(const uint32_t *)((const char *)link->caller + code->description.site_index_at)];
    uint32_t offset = (uint32_t)((const uint8_t *)return_address - (const uint8_t *)code_entry(code));
    for (size_t count = arrlenu(sites); count > 1;) {
        size_t half = count / 2;
        sites += sites[half].return_offset <= offset ? half : 0;
        count -= half;
    }
    if (!sites || sites->return_offset != offset)
        fatal("compiled code has no call site at %p", return_address);
    return sites;
}

void code_description_drop_code(CodeDescription *description) {
    if (description->start)
        code_region_free(description->start, description->size);
    description->start = NULL;
    arrfree(description->sites);
    arrfree(description->scopes);
    arrfree(description->locations);
    arrfree(description->wide_constants);
    arrfree(description->ranges);
    arrfree(description->origins);
}

void code_description_free(CodeDescription *description) {
    code_description_drop_code(description);
    if (description->objects)
        low_free(description->objects, description->object_count * sizeof(Ref));
    arrfree(description->classes);
    *description = (CodeDescription){0};
}

static void free_code(CompiledCode *code) {
    dependencies_remove(code);
    arrlast(installed)->index = code->index;
    arrdelswap(installed, code->index);
    arrfree(code->assumptions);
    code_description_free(&code->description);
    low_free(code, sizeof *code);
}

void code_take_out_of_use(CompiledCode *code, CodeState state) {
    if (code->state == CODE_IN_USE) {
        if (code_in_place_of(&code->description) == code)
            set_entry(&code->description, NULL);
        arrput(out_of_use, code);
    }
    if (state > code->state)
        code->state = state;
    /* The method may have stopped counting, or have no alarm left. */
    profile_set_alarm(code->description.method->code, 1, 1);
}

void code_sweep_stack(Thread *thread, void (*visit)(CompiledCode *code, void *context), void *context) {
    for (Frame *frame = thread->top_frame; frame; frame = frame->caller) {
        if (frame->kind != FRAME_EXIT)
            continue;
        CompiledCode *code;
        for (NativeFrame *link = ((ExitFrame *)frame)->link;
             (code = code_returned_to(true_return_address(thread, link))); link = link->caller) {
            visit(code, context);
            if (code->state == CODE_INVALID || code_is_held_back)
                divert_return(thread, link);
        }
    }
}

static void note_frame(CompiledCode *code, void *unused) {
    code->has_frames = true;
}

static void sweep_stack(Thread *thread, void *unused) {
    code_sweep_stack(thread, note_frame, NULL);
}

/* Afterwards has_frames is right for the code in the list. */
static void sweep_stacks(CompiledCode **list) {
    parked_stacks_settle();
    for (ptrdiff_t i = 0; i < arrlen(list); i++)
        list[i]->has_frames = list[i]->parked_frames > 0;
    stacks_for_each(sweep_stack, NULL);
}

static void sweep_stopped(void *unused) {
    sweep_stacks(out_of_use);
    for (ptrdiff_t i = arrlen(out_of_use); i-- > 0;) {
        if (!out_of_use[i]->has_frames) {
            free_code(out_of_use[i]);
            arrdelswap(out_of_use, i);
        }
    }
    left_by_last_sweep = arrlen(out_of_use);
}

void code_sweep(Thread *thread) {
    safepoint_run(thread, sweep_stopped, NULL);
}

static bool may_use(const CodeDescription *description, const Class *class) {
    bool is_listed = description->epoch == 0 && class->is_permanent;
    for (ptrdiff_t i = 0; !is_listed && i < arrlen(description->classes); i++)
        is_listed = description->classes[i] == class;
    return is_listed;
}

void code_invalidate_users(const Class *class) {
    code_epoch++;
    for (ptrdiff_t i = 0; i < arrlen(installed); i++)
        if (may_use(&installed[i]->description, class))
            dependencies_invalidate(installed[i], "class changed");
}

void code_replace_methods(Method *(*replacement)(Method *method)) {
    for (ptrdiff_t i = 0; i < arrlen(out_of_use); i++) {
        CodeDescription *description = &out_of_use[i]->description;
        description->method = replacement(description->method);
        for (ptrdiff_t k = 0; k < arrlen(description->scopes); k++)
            description->scopes[k].method = replacement(description->scopes[k].method);
    }
}

static void make_dormant(CompiledCode *code) {
    set_entry(&code->description, NULL);
    set_other_entry(&code->description, code);
    profile_set_alarm(code->description.method->code, 1, 1);
}

void code_evict_dormant(Thread *thread) {
    hierarchy_lock(thread);
    for (ptrdiff_t i = 0; i < arrlen(installed); i++) {
        CompiledCode *code = installed[i];
        if (code == code->description.method->compiled)
            make_dormant(code);
        else
            code_take_out_of_use(code, CODE_RETIRED);
    }
    code_sweep(thread);
    hierarchy_unlock();
}

void code_hold_back(Thread *thread, bool holds) {
    hierarchy_lock(thread);
    bool begins = holds && !code_is_held_back;
    code_is_held_back = holds;
    for (ptrdiff_t i = 0; begins && i < arrlen(installed); i++)
        if (installed[i] == installed[i]->description.method->compiled)
            make_dormant(installed[i]);
    if (begins)
        code_sweep(thread);
    hierarchy_unlock();
}

void code_wake(Thread *thread, const Method *method) {
    if (method->compiled || !other_entry(method, METHOD_ENTRY))
        return;
    hierarchy_lock(thread);
    CompiledCode *code = other_entry(method, METHOD_ENTRY);
    if (code && !code_is_held_back)
        set_entry(&code->description, code);
    hierarchy_unlock();
}

void code_visit_roots(RootVisitor *visitor) {
    sweep_stacks(installed);
    for (ptrdiff_t i = 0; i < arrlen(installed); i++) {
        const CodeDescription *description = &installed[i]->description;
        if (!installed[i]->has_frames)
            continue;
        for (ptrdiff_t k = 0; k < arrlen(description->classes); k++)
            visit_root(visitor, description->classes[k]->mirror);
        for (uint32_t k = 0; k < description->object_count; k++)
            visit_root(visitor, ref_decode(description->objects[k]));
    }
}

static bool names_anything_dead(const CodeDescription *description) {
    for (ptrdiff_t i = 0; i < arrlen(description->classes); i++)
        if (description->classes[i]->is_unloading)
            return true;
    for (uint32_t i = 0; i < description->object_count; i++)
        if (description->objects[i] && !object_survives(ref_decode(description->objects[i])))
            return true;
    return false;
}

void code_drop_dead(void) {
    for (ptrdiff_t i = 0; i < arrlen(installed); i++)
        if (installed[i]->state == CODE_IN_USE && names_anything_dead(&installed[i]->description))
            dependencies_invalidate(installed[i], "class or constant died");
    sweep_stopped(NULL);
    dependencies_forget_dead_call_sites();
}

static void put_in_use(CompiledCode *code) {
    const CodeDescription *description = &code->description;
    for (uint32_t i = 0; i < description->object_count; i++)
        heap_keep_until_full(ref_decode(description->objects[i]));
    code->index = (uint32_t)arrlen(installed);
    arrput(installed, code);
    install_count++;
    code_region_set_owner(description->start, description->size, code);
    if (flags.write_perf_map)
        perf_map_add(code);
    dependencies_add(code);
    CompiledCode *replaced = code_in_place_of(description);
    if (code_is_held_back && description->loop_position == METHOD_ENTRY)
        make_dormant(code);
    else
        set_entry(description, code);
    if (replaced)
        code_take_out_of_use(replaced, CODE_RETIRED);
}

bool code_install(Thread *thread, CodeDescription *description, Assumption *assumptions) {
    hierarchy_lock(thread);
    const CompiledCode *rival = code_in_place_of(description);
    bool is_wanted =
        description->epoch == code_epoch && (!rival || rival->description.tier <= description->tier);
    CompiledCode *code = is_wanted && assumptions_hold(assumptions) ? low_alloc(sizeof *code) : NULL;
    if (code) {
        code->description = *description;
        code->assumptions = assumptions;
        *description = (CodeDescription){0};
        put_in_use(code);
    } else {
        code_description_free(description);
        arrfree(assumptions);
    }
    if (arrlen(out_of_use) - left_by_last_sweep >= SWEEP_AFTER)
        code_sweep(thread);
    hierarchy_unlock();
    return code != NULL;
}

uint64_t code_install_count(void) {
    return install_count;
}

void code_for_each(void (*visit)(const CompiledCode *code, void *context), void *context) {
    for (ptrdiff_t i = 0; i < arrlen(installed); i++)
        visit(installed[i], context);
}

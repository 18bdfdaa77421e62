#include "compiler/cache/keeping.h"

#include "compiler/cache/code_record.h"
#include "compiler/cache/store.h"
#include "vm/query/kept/conditions.h"
#include "vm/query/kept/kept_profile.h"
#include "vm/support/flags.h"

#include <string.h>

static void recall_profile(Thread *thread, Method *method) {
    StoredRecord *found[MAX_CODE_VERSIONS];
    if (store_find(kept_key(method, KEPT_PROFILE), found) == 0)
        return;
    RegisterCode *code = kept_register_code(thread, method);
    size_t size;
    void *bytes = code && kept_profile_claim(code) ? store_read(found[0], &size) : NULL;
    if (!bytes)
        return;
    Wire wire = wire_reading(bytes, size);
    kept_profile_add(thread, &wire, code);
    store_mark_used(found[0]);
    free(bytes);
}

/* Code is the same whether or not it can be kept, so a flag that looks into a compile does not change it. */
void keeping_begin(Job *job) {
    job->query.withholds_data = !flags.code_cache_dir || strcmp(flags.code_cache_dir, "none") != 0;
    if (!store_open())
        return;
    job->query.prepare_method = recall_profile;
    if (job->request.build.tier == TIER_PEAK && store_is_writable())
        job->conditions = conditions_begin();
}

void keeping_prepare(Job *job) {
    if (!job->conditions)
        return;
    conditions_end();
    Wire wire = {0};
    if (!job->failure && code_record_write(&wire, job))
        job->code_record = wire.written;
    else
        arrfree(wire.written);
}

static void keep_profile(const IrSymbol *method) {
    Wire wire = {0};
    if (kept_profile_write(&wire, method->method.facts.code))
        store_add(kept_key(method->handle, KEPT_PROFILE), RECORD_PROFILE, method->name, wire.written,
                  arrlenu(wire.written));
    arrfree(wire.written);
}

void keeping_finish(Job *job, CompileOutcome outcome) {
    const BuildRequest *request = &job->request.build;
    if (job->code_record && outcome == COMPILE_INSTALLED) {
        store_add(kept_key(request->method, request->loop_position), RECORD_CODE, job->name, job->code_record,
                  arrlenu(job->code_record));
        FOR_EACH(symbol, job->graph.symbols) {
            if (symbol->kind == SYMBOL_METHOD && symbol->method.is_built)
                keep_profile(symbol);
        }
    }
    arrfree(job->code_record);
    arrfree(job->relocations);
    conditions_free(job->conditions);
}

#include "compiler/plugins/loader.h"

#include "compiler/plugins/plugin.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

/* This build's PLUGIN_KIT_ID, from cmake/make-plugin-kit. */
extern const uint64_t plugin_kit_id;

LoadedPass **loaded_passes;

const Pass *pass_find(const char *name) {
    FOR_EACH(loaded, loaded_passes) {
        if (strcmp(loaded->pass.name, name) == 0)
            return &loaded->pass;
    }
    return pass_named(name);
}

/* Names go into lists with commas, and into logs. */
static bool is_valid_name(const char *name) {
    return name && *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static char *add_pass(const char *path, const PluginPass *row) {
    if (!is_valid_name(row->name) || !row->run)
        return format_text("Each pass of the plugin %s needs a function, and a name of a-z, 0-9 and _", path);
    if (pass_find(row->name))
        return format_text("The plugin %s adds the pass '%s', but that name is taken", path, row->name);
    LoadedPass *loaded = checked_calloc(1, sizeof *loaded);
    loaded->pass = (Pass){
        .name = row->name,
        .run = row->run,
        .latest = row->keeps_barriers ? STAGE_BARRIERS : STAGE_STRIPS,
        .leaves = row->keeps_restarts ? STAGE_BUILT : STAGE_REWRITTEN,
    };
    loaded->before = row->before ?: "dead";
    arrput(loaded_passes, loaded);
    return NULL;
}

/* Given a name with no slash, dlopen would search the system's folders. */
static void *open_file(const char *path) {
    char *file = format_text("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    free(file);
    return library;
}

char *plugin_load(const char *path) {
    void *library = open_file(path);
    if (!library)
        return format_text("Cannot load the pass plugin %s", dlerror());
    const PassPlugin *plugin = dlsym(library, PASS_PLUGIN_SYMBOL);
    if (!plugin)
        return format_text("%s is not a pass plugin: it has no PASS_PLUGIN", path);
    if (plugin->kit_id != plugin_kit_id)
        return format_text("The plugin %s was built for another build of Lungo (kit %016" PRIx64
                           ", not %016" PRIx64 "). Compile it again with this home's lib/pkgconfig/lungo.pc",
                           path, plugin->kit_id, plugin_kit_id);
    char *error = NULL;
    for (size_t i = 0; i < plugin->pass_count && !error; i++)
        error = add_pass(path, &plugin->passes[i]);
    return error;
}

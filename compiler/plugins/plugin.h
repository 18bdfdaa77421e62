/* What a pass plugin includes; docs/research.md is the guide. A plugin has its own copy of compiler/ir/ and
 * compiler/passes/, which keep no state outside the graph. So the VM exports nothing for it.
 *
 * A pass runs on peak code, on several threads at once and beside the collector. It may look at the graph
 * and its symbols' facts, but not at the VM. It takes an ordered graph with no pending replacements, and
 * must leave one. */
#pragma once

#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

/* The installed copy has a hash of the kit's sources here; see cmake/make-plugin-kit. */
#define PLUGIN_KIT_ID 0

typedef struct PluginPass {
    const char *name; /* Of a-z, 0-9 and _. */
    void (*run)(IrGraph *graph);
    const char *before;  /* The pass that it precedes unless -XX:Passes is given; "dead" if NULL. */
    bool keeps_restarts; /* It may precede "escape": it leaves each node's restart state true. */
    bool keeps_barriers; /* It may follow "barriers": it adds or moves no safepoint, and changes no store. */
} PluginPass;

typedef struct PassPlugin {
    uint64_t kit_id; /* First in every version, since nothing else can be read unless it matches. */
    const PluginPass *passes;
    size_t pass_count;
} PassPlugin;

#define PASS_PLUGIN_SYMBOL "lungo_pass_plugin"

/* Once in a plugin, with an initializer of PluginPass for each of its passes. */
#define PASS_PLUGIN(...)                                                                                     \
    static const PluginPass plugin_passes[] = {__VA_ARGS__};                                                 \
    __attribute__((visibility("default")))                                                                   \
    const PassPlugin lungo_pass_plugin = {PLUGIN_KIT_ID, plugin_passes, COUNT_OF(plugin_passes)}

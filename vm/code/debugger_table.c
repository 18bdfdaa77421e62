#include "vm/code/debugger_table.h"

#include "vm/code/compiled_code.h"

__attribute__((visibility("default"))) const DebuggerTable lungo_debugger_table = {
    .index = &code_index,
    .segment_shift = CODE_SEGMENT_SHIFT,
    .quick_tier = TIER_QUICK,
    .code_method = offsetof(CompiledCode, description.method),
    .code_tier = offsetof(CompiledCode, description.tier),
    .method_holder = offsetof(Method, holder),
    .method_info = offsetof(Method, info),
    .class_name = offsetof(Class, name),
    .info_name = offsetof(MemberInfo, name),
    .symbol_text = offsetof(Symbol, text),
};

/* From bytecode to register code. The translator knows nothing of threads, and resolves nothing. */
#pragma once

#include "vm/interp/register_code.h"

typedef struct TranslationError {
    const char *reason;
    uint32_t bytecode_index;
} TranslationError;

/* The instructions have no handlers yet. Returns NULL and fills in `error` if the bytecode makes no sense.
 * That is no substitute for verification: the types of locals and the classes of objects go unchecked. */
MUST_CHECK RegisterCode *translate_method(Method *method, bool with_profile, TranslationError *error);

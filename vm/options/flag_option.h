/* The -XX options: Lungo's flags, and HotSpot's that are only accepted. */
#pragma once

#include "vm/support/flags.h"

/* `text` follows "-XX:". Returns false after reporting one that is malformed, or unknown and not allowed to
 * be.
 */
MUST_CHECK bool flag_option_apply(const char *text, FlagOrigin origin, bool may_be_unknown);

/* Warns once of each flag that was left on and promises an action which Lungo cannot take. */
void flag_options_warn_of_promises(void);

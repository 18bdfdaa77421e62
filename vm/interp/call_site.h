/* Linking a call instruction, and finding the method that it runs. The frame is published, and both
 * functions return NULL with an exception pending if they fail. */
#pragma once

#include "vm/interp/records.h"

/* Resolves the call the first time. The second also initializes the class of a static one. */
MUST_CHECK const CallTarget *call_site_resolve(Thread *thread, const RegisterCode *code,
                                               const Instruction *call);
MUST_CHECK const CallTarget *call_site_link(Thread *thread, const RegisterCode *code,
                                            const Instruction *call);

/* Checks the receiver. `count` leaves out any appendix. */
MUST_CHECK Method *call_site_select(Thread *thread, const Instruction *call, const CallTarget *target,
                                    const Value *arguments, uint32_t count);

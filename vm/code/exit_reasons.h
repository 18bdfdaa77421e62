/* Why compiled code may leave for the interpreter. The IR's text and the compile log use these names. */
#pragma once

#define EXIT_REASONS(X)                                                                        \
    X(OTHER, other)                                                                            \
    X(NULL, null)         /* A reference is null. */                                           \
    X(RANGE, range)       /* An index or a length is out of range. */                          \
    X(DIVISOR, divisor)   /* It is zero. */                                                    \
    X(TYPE, type)         /* A cast, an array store or an interface call would throw. */       \
    X(CLASS, class)       /* An object's class is not one that the profile saw. */             \
    X(BRANCH, branch)     /* A branch or a switch goes where the profile never saw it go. */   \
    X(UNLINKED, unlinked) /* The instruction had never run, so what it names was not known. */ \
    X(DECLINED, declined) /* A routine or an intrinsic leaves the case to the Java method. */  \
    X(DEBUGGER, debugger) /* A breakpoint, or a throw that a debugger may want to see. */

#define AS_ENUM(id, name) EXIT_FOR_##id,
typedef enum __attribute__((packed)) ExitReason { EXIT_REASONS(AS_ENUM) EXIT_REASON_COUNT } ExitReason;
#undef AS_ENUM

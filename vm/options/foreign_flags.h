/* HotSpot's -XX flags. Start-up scripts are full of them, so those that Lungo lacks are accepted and have no
 * effect. A name that neither VM knows is still an error, which catches misspellings. */
#pragma once

typedef enum ForeignFlagKind {
    FOREIGN_UNKNOWN,
    FOREIGN_SWITCH,  /* -XX:+Name */
    FOREIGN_SETTING, /* -XX:Name=value */
    FOREIGN_EITHER,
} ForeignFlagKind;

ForeignFlagKind foreign_flag_kind(const char *name);

/* HotSpot's -XX flags. Start-up scripts are full of them, so those that Lungo lacks are accepted and have no
 * effect. A name that neither VM knows is still an error, which catches misspellings. */
#pragma once

typedef enum FlagForm {
    FORM_UNKNOWN,
    FORM_SWITCH,  /* -XX:+Name */
    FORM_SETTING, /* -XX:Name=value */
} FlagForm;

FlagForm foreign_flag_form(const char *name);

/* The names of that form, with a space after each. */
const char *foreign_flag_names(FlagForm form);

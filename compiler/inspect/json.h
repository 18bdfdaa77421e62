/* Writing JSON on one line, in ASCII. A key is NULL for an element of an array and for the outermost value.
 */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

typedef struct Json {
    FILE *out;
    bool needs_comma;
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

void json_text(Json *json, const char *key, const char *text); /* null for NULL. */
void json_take_text(Json *json, const char *key, char *text);  /* The same, and frees it. */
void json_integer(Json *json, const char *key, int64_t value);
void json_index(Json *json, const char *key, int64_t value); /* null if it is negative. */
void json_amount(Json *json, const char *key, double value); /* To four decimals. It is not negative. */
void json_boolean(Json *json, const char *key, bool value);

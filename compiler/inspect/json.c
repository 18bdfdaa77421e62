#include "compiler/inspect/json.h"

#include "vm/support/printable.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static FILE *start_value(Json *json, const char *key) {
    if (json->needs_comma)
        fputc(',', json->out);
    if (key)
        fprintf(json->out, "\"%s\":", key);
    json->needs_comma = true;
    return json->out;
}

static void begin(Json *json, const char *key, char bracket) {
    fputc(bracket, start_value(json, key));
    json->needs_comma = false;
}

static void end(Json *json, char bracket) {
    fputc(bracket, json->out);
    json->needs_comma = true;
}

static void write_null(Json *json, const char *key) {
    fputs("null", start_value(json, key));
}

void json_begin_object(Json *json, const char *key) {
    begin(json, key, '{');
}

void json_end_object(Json *json) {
    end(json, '}');
}

void json_begin_array(Json *json, const char *key) {
    begin(json, key, '[');
}

void json_end_array(Json *json) {
    end(json, ']');
}

void json_text(Json *json, const char *key, const char *text) {
    if (text)
        print_as_json_string(start_value(json, key), text);
    else
        write_null(json, key);
}

void json_take_text(Json *json, const char *key, char *text) {
    json_text(json, key, text);
    free(text);
}

void json_integer(Json *json, const char *key, int64_t value) {
    fprintf(start_value(json, key), "%" PRId64, value);
}

void json_index(Json *json, const char *key, int64_t value) {
    if (value >= 0)
        json_integer(json, key, value);
    else
        write_null(json, key);
}

/* The class library sets the locale, so printf's own decimal point may be a comma. */
void json_amount(Json *json, const char *key, double value) {
    double units = round(value * 1e4);
    if (isfinite(units))
        fprintf(start_value(json, key), "%.0f.%04.0f", floor(units / 1e4), fmod(units, 1e4));
    else
        write_null(json, key);
}

void json_boolean(Json *json, const char *key, bool value) {
    fputs(value ? "true" : "false", start_value(json, key));
}

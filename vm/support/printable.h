/* Printing text that the program chose, such as a class's name, among the VM's own lines. */
#pragma once

#include <stdio.h>

/* Writes control characters and Unicode's line separators as \uXXXX, so that the text can neither start a
 * line nor command a terminal. Modified UTF-8 becomes UTF-8. */
void print_on_one_line(FILE *out, const char *utf8);

/* As a JSON string, in ASCII and with no "<", so that it can also stand in an HTML script element. A byte
 * that is not modified UTF-8 becomes U+FFFD. */
void print_as_json_string(FILE *out, const char *utf8);

/* As print_on_one_line, for a list of frames. Semicolons are escaped too, and slashes become dots. */
void print_frame_name(FILE *out, const char *utf8);

/* Only joins each pair of surrogates, as a file's name needs. Released with free(). */
char *to_standard_utf8(const char *utf8);

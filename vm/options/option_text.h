/* The syntax that the VM's options share with the launcher's. The launcher is linked with this file too, so
 * it uses nothing but the C library. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What follows `prefix` in `text`, or NULL if the text starts otherwise. */
const char *text_after(const char *text, const char *prefix);

bool text_is(const char *text, const char *other);
bool text_ends_with(const char *text, const char *suffix);

/* Whether `word` is one of the parts between the separators. An empty list has one empty part. */
bool text_lists(const char *list, char separator, const char *word);

/* A text file without its byte order mark, released with free(). NULL, with errno set, if it cannot be read;
 * EILSEQ means that it holds a zero byte, as UTF-16 does. */
char *file_read_text(const char *path);

typedef enum WordResult { WORD_FOUND, WORD_NONE_LEFT, WORD_UNMATCHED_QUOTE } WordResult;

/* Cuts the next word out of `*rest`, in place. White space separates words, except between quotes. */
WordResult option_text_next_word(char **rest, char **word);

/* A decimal or 0x number with an optional k, m, g or t. False if it is malformed or overflows. */
bool option_text_size(const char *text, uint64_t *size);

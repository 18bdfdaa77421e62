/* The folders for pages and recordings. Both hold constants of the program, so only their owner may read
 * them. */
#pragma once

/* Expands %p and %t in the value of -XX:`flag`, and makes that folder. Stops the start if it cannot be
 * written. */
char *output_folder_prepare(const char *flag, const char *value);

/* Opens a new file for writing. Returns -1 with errno set, which is EEXIST if the name is taken. */
int output_file_create(const char *path);

/* Wildcards in a class path. */
#pragma once

/* Replaces each entry whose last part is a lone asterisk by the jars in that folder, sorted by name.
 * The result is released with free(). */
char *class_path_expand(const char *path);

/* The syntax of an @argfile.
 * White space separates words, and # outside quotes starts a comment. Single or double quotes may enclose
 * any part of a word, and end at the end of the line. Only inside them does a backslash escape: n, r, t
 * and f are as in C, and before a line break it joins the next line, less its indentation. */
#pragma once

/* An stb_ds array of words, each released with free(). Any text is a valid argfile. */
char **argfile_parse(const char *text);

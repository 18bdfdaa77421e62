#include "compiler/inspect/method_filter.h"

#include "vm/support/fatal.h"

#include <fnmatch.h>
#include <stdlib.h>

/* At the first comma that is not escaped, or the end of the filter. */
static const char *end_of_term(const char *at) {
    for (; *at && *at != ','; at++) {
        if (at[0] == '\\' && at[1])
            at++;
    }
    return at;
}

static bool term_matches(const char *start, const char *end, const char *name) {
    bool is_whole_name = *start == '=';
    start += is_whole_name;
    const char *margin = is_whole_name ? "" : "*";
    char *pattern = format_text("%s%.*s%s", margin, (int)(end - start), start, margin);
    bool matches = fnmatch(pattern, name, 0) == 0;
    free(pattern);
    return matches;
}

bool method_filter_matches(const char *filter, const char *name) {
    bool has_wanted_terms = false, is_wanted = false;
    for (const char *term = filter; term && *term;) {
        const char *end = end_of_term(term);
        if (*term == '!') {
            if (term_matches(term + 1, end, name))
                return false;
        } else if (term != end) {
            has_wanted_terms = true;
            is_wanted = is_wanted || term_matches(term, end, name);
        }
        term = *end ? end + 1 : end;
    }
    return is_wanted || !has_wanted_terms;
}

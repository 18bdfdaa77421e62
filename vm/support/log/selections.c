#include "vm/support/log/selections.h"

#include "vm/options/option_text.h"
#include "vm/support/fatal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TAGS = 5 };

#define AS_TAGS(id, tags, help) tags,
const char *const topic_tags[TOPIC_COUNT] = {LOG_TOPICS(AS_TAGS)};
const char *const level_names[LEVEL_COUNT] = {"off", "error", "warning", "info", "debug", "trace"};

/* Those that `java -Xlog:help` lists on OpenJDK 17, 21 or 25. Most select nothing here, but start-up scripts
 * name them. Any other is an error, which catches misspellings. */
static const char known_tags[] =
    "add age alloc annotation aot arguments array attach barrier biasedlocking blocks bot breakpoint "
    "bytecode cause cds census class classhisto cleanup codecache compaction compilation condy constantpool "
    "constraints container continuations coops cpu cset data datacreation dcmd decoder defaultmethods "
    "deoptimization dependencies director dump dynamic ergo event exceptions exit fastlock finalizer "
    "fingerprint free freelist gc handshake hashtables heap heapdump humongous ihop iklass indy init "
    "inlinecache inlining install interpreter itables jfr jit jmethod jni jvmci jvmti lambda library link "
    "liveness load loader logging malloc map mark marking membername memops metadata metaspace "
    "methodcomparator methodhandles methodtrace mirror mmu module monitorinflation monitormismatch "
    "monitortable native nestmates nmethod nmt normalize numa objecttagging obsolete oldobject oom oopmap "
    "oops oopstorage os owner page pagesize parser patch path perf periodic phases plab placeholders preempt "
    "preorder preview promotion protectiondomain ptrqueue purge record redefine ref refine region reloc "
    "remset resolve safepoint sampling scavenge sealed setting smr stackbarrier stackmap stacktrace "
    "stackwalk start startup startuptime state stats streaming stringdedup stringtable stubs subclass "
    "survivor suspend sweep symboltable system table task thread throttle time timer tlab tracking training "
    "trimnative unload unmap unshareable update valuebasedclasses verification verify vmmutex vmoperation "
    "vmthread vtables vtablestubs workgang";

typedef struct Selection {
    const char *tags[MAX_TAGS];
    size_t tag_count;
    bool allows_other_tags;
    LogLevel level;
} Selection;

static char *parse_level(const char *name, LogLevel *level) {
    for (*level = LEVEL_OFF; *level < LEVEL_COUNT; ++*level) {
        if (strcasecmp(name, level_names[*level]) == 0)
            return NULL;
    }
    return format_text("Invalid level '%s' in log selection.", name);
}

static char *add_tag(Selection *selection, char *tag) {
    char *error = format_text("Invalid tag '%s' in log selection.", tag);
    for (char *at = tag; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (!text_lists(known_tags, ' ', tag))
        return error;
    free(error);
    if (selection->tag_count == MAX_TAGS)
        return format_text("Too many tags in log selection (can only have up to %d tags).", MAX_TAGS);
    for (size_t i = 0; i < selection->tag_count; i++) {
        if (text_is(selection->tags[i], tag))
            return format_text("Log selection contains duplicates of tag %s.", tag);
    }
    selection->tags[selection->tag_count++] = tag;
    return NULL;
}

/* Cuts up the text, in which the tags stay. */
static char *parse_selection(char *text, Selection *selection) {
    char *tags = strsep(&text, "=");
    *selection = (Selection){.level = LEVEL_INFO, .allows_other_tags = text_ends_with(tags, "*")};
    char *error = text ? parse_level(text, &selection->level) : NULL;
    if (strcasecmp(tags, "all") == 0) {
        selection->allows_other_tags = true;
        return error;
    }
    if (selection->allows_other_tags)
        tags[strlen(tags) - 1] = '\0';
    while (!error && tags)
        error = add_tag(selection, strsep(&tags, "+"));
    return error;
}

static bool selects(const Selection *selection, const char *tags) {
    for (size_t i = 0; i < selection->tag_count; i++) {
        if (!text_lists(tags, ',', selection->tags[i]))
            return false;
    }
    size_t count = 1;
    for (const char *at = tags; *at; at++)
        count += *at == ',';
    return selection->allows_other_tags || count == selection->tag_count;
}

char *selections_parse(const char *text, Selections *selections) {
    *selections = (Selections){0};
    char *copy = strdup(*text ? text : "all"), *rest = copy, *error = NULL;
    while (!error && rest) {
        Selection selection;
        error = parse_selection(strsep(&rest, ","), &selection);
        for (LogTopic topic = 0; !error && topic < TOPIC_COUNT; topic++) {
            if (selects(&selection, topic_tags[topic])) {
                selections->is_named[topic] = true;
                selections->levels[topic] = selection.level;
            }
        }
    }
    free(copy);
    return error;
}

void selections_print(FILE *out, const LogLevel levels[TOPIC_COUNT]) {
    int counts[LEVEL_COUNT] = {0};
    LogLevel commonest = LEVEL_OFF;
    for (LogTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (++counts[levels[topic]] > counts[commonest])
            commonest = levels[topic];
    }
    fprintf(out, "all=%s", level_names[commonest]);
    for (LogTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (levels[topic] == commonest)
            continue;
        fputc(',', out);
        for (const char *at = topic_tags[topic]; *at; at++)
            fputc(*at == ',' ? '+' : *at, out);
        fprintf(out, "=%s", level_names[levels[topic]]);
    }
}

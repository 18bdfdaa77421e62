/* How tools ask for a heap dump: jcmd and jmap, and HotSpotDiagnosticMXBean. */
#include "classlib-glue/commands/command.h"
#include "classlib-glue/dumps/heap_dump.h"
#include "classlib-glue/management/jmm.h"
#include "vm/jni/entry.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/printable.h"

#include <inttypes.h>

static bool dump_or_throw(Thread *thread, HeapDumpRequest request, FILE *out) {
    SCOPED_TEXT error = heap_dump(thread, request, out);
    if (error)
        throw_new(thread, EXC_IO, "%s", error);
    return !error;
}

COMMAND(dump_heap, .name = "GC.heap_dump", .help = "Write the heap to a file in the HPROF format.",
        .impact = "High: Stops the program for as long as the writing takes.", .is_local_only = true,
        .parameters = {{"filename", "The file to make", "STRING", .is_positional = true, .is_required = true},
                       {"-all", "Include unreachable objects, and collect nothing first", "BOOLEAN", "false"},
                       {"-gz", "Compress with gzip, from 1 (fastest) to 9 (smallest)", "INT"},
                       {"-overwrite", "Replace the file if it exists", "BOOLEAN", "false"},
                       {"-parallel", "Accepted; one thread walks the heap", "INT", "0"}}) {
    int64_t level = command_text(call, "-gz") ? command_number(call, "-gz") : 0;
    if (command_text(call, "-gz") && (level < 1 || level > MAX_GZIP_LEVEL)) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Compression level out of range (1-9): %" PRId64, level);
        return;
    }
    HeapDumpRequest request = {command_text(call, "filename"), .only_live = !command_flag(call, "-all"),
                               .may_overwrite = command_flag(call, "-overwrite"), .gzip_level = (int)level};
    dump_or_throw(thread, request, call->out);
}

jint jmm_dump_heap(JNIEnv *env, jstring path, jboolean only_live) {
    ENTER_VM(env);
    if (!path) {
        throw_null_pointer(thread);
        return JNI_ERR;
    }
    SCOPED_TEXT given = string_to_utf8(jni_object(path));
    SCOPED_TEXT text = to_standard_utf8(given);
    return dump_or_throw(thread, (HeapDumpRequest){text, only_live}, NULL) ? JNI_OK : JNI_ERR;
}

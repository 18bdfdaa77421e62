/* The order in which the class library expects to be started. Until initPhase1 is over it cannot print, so a
 * failure is reported from C. */
#include "classlib-glue/boot/boot.h"

#include "classlib-glue/archive/archive_writer.h"
#include "classlib-glue/archive/boot_archive.h"
#include "classlib-glue/archive/class_archive.h"
#include "classlib-glue/attach/listener.h"
#include "classlib-glue/boot/system_properties.h"
#include "classlib-glue/counters/counter_file.h"
#include "classlib-glue/crash/crash.h"
#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/library.h"
#include "classlib-glue/management/jmx_agent.h"
#include "classlib-glue/native/native_library.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/classlib_hooks.h"
#include "vm/code/perf_map.h"
#include "vm/code/virtual_objects.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/heap.h"
#include "vm/interp/call.h"
#include "vm/link/boot_classes.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/options/option_text.h"
#include "vm/options/properties.h"
#include "vm/profiler/profiler.h"
#include "vm/support/c_heap.h"
#include "vm/support/clock.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static BootStart start;

enum { MAX_CAUSES_SHOWN = 8, C_HEAP_OF_A_START = 3 << 20 };

const CompilerHooks *compiler_hooks;

static _Noreturn void report_failure(const Object *throwable) {
    fputs("Error occurred during initialization of VM\n", vm_stderr());
    for (int depth = 0; throwable && depth < MAX_CAUSES_SHOWN; depth++) {
        const Object *message = field_load(throwable, classlib_layout.throwable_message);
        fprintf(vm_stderr(), "%s%s%s%s\n", depth ? "Caused by: " : "",
                class_external_name(object_class(throwable)), message ? ": " : "",
                message ? string_to_utf8(message) : "");
        backtrace_print(throwable, vm_stderr());
        const Object *cause = field_load(throwable, classlib_layout.throwable_cause);
        throwable = cause == throwable ? NULL : cause;
    }
    vm_give_up(EXIT_FAILURE);
}

static void require(Thread *thread, bool has_succeeded) {
    if (!has_succeeded || thread->exception)
        report_failure(thread->exception);
}

static Class *initialize(Thread *thread, LibraryClass id) {
    Class *class = library_class(thread, id);
    require(thread, class != NULL);
    return class;
}

/* For constants whose initializers only hold the place. */
static void overwrite_static(Class *class, const char *name, const char *descriptor, int32_t value) {
    const Field *field = class_declared_field(class, symbol_of(name), symbol_of(descriptor));
    if (!field)
        fatal_at_start("The class library lacks the field %s.%s", class_external_name(class), name);
    value_store((char *)class->mirror + field->offset, field->type, int_value(value));
}

static void describe_machine(Thread *thread) {
    Class *constants = initialize(thread, LIB_UNSAFE_CONSTANTS);
    overwrite_static(constants, "ADDRESS_SIZE0", "I", sizeof(void *));
    overwrite_static(constants, "PAGE_SIZE", "I", getpagesize());
    overwrite_static(constants, "UNALIGNED_ACCESS", "Z", true);
}

static Value call_system(Thread *thread, const char *name, const char *descriptor, const Value *arguments) {
    Value result = call_named(thread, initialize(thread, LIB_SYSTEM), name, descriptor, arguments);
    require(thread, true);
    return result;
}

static void start_core_classes(Thread *thread) {
    describe_machine(thread);
    initialize(thread, LIB_STRING);
    initialize(thread, LIB_SYSTEM);
    initialize(thread, LIB_CLASS);
    require(thread, java_thread_create_main(thread));
    initialize(thread, LIB_MODULE);
    initialize(thread, LIB_METHOD);
    initialize(thread, LIB_FINALIZER);
    call_system(thread, "initPhase1", "()V", NULL);
    require(thread, exceptions_preallocate(thread));
    require(thread, java_signals_start(thread));
    /* From JDK 21 on, reflection is built on method handles, which it uses only once this has run. */
    if (jdk_release >= 21)
        initialize(thread, LIB_METHOD_HANDLE_NATIVES);
}

static void start_modules(Thread *thread) {
    Value to_stderr = int_value(false), with_trace = int_value(false);
    require(thread, boot_archive_restore(thread));
    /* The library has printed the reason. */
    if (call_system(thread, "initPhase2", "(ZZ)I", (Value[]){to_stderr, with_trace}).i != 0)
        vm_give_up(EXIT_FAILURE);
    require(thread, boot_archive_save(thread));
}

static void open_boot_classes(const char *home) {
    boot_classes_open(home);
    class_archive_open();
    const char *appended = property_get(BOOT_PATH_PROPERTY);
    if (appended)
        boot_classes_append(appended);
    size_t count;
    const Property *properties = properties_all(&count);
    for (size_t i = 0; i < count; i++) {
        if (!text_after(properties[i].key, "jdk.module.patch."))
            continue;
        char *path = strdup(properties[i].value);
        char *module = strsep(&path, "=");
        boot_classes_patch(module, path);
        free(module);
    }
}

BootStart boot_start(void) {
    return start;
}

int64_t uptime_milliseconds(int64_t time) {
    return (time - start.monotonic_nanoseconds) / NANOSECONDS_PER_MILLISECOND;
}

static void note_start(void) {
    start.epoch_milliseconds = epoch_milliseconds();
    start.monotonic_nanoseconds = monotonic_nanoseconds();
}

static _Noreturn void list_code_cache(void) {
    if (!linked_compiler)
        fatal_at_start("Only the server VM can list the code cache");
    linked_compiler->print_cache(vm_stdout());
    fflush(vm_stdout());
    vm_exit(EXIT_SUCCESS);
}

Thread *boot(void) {
    note_start();
    c_heap_prepare(C_HEAP_OF_A_START);
    compiler_hooks = flags.use_compiler && flags.top_level != 0 ? linked_compiler : NULL;
    system_properties_finish();
    if (flags.print_code_cache_dir || flags.print_cached_methods)
        list_code_cache();
    crash_handlers_start();
    profiler_start_by_flag();
    agents_load();
    open_boot_classes(property_get("java.home"));
    native_library_load_base();
    heap_initialize();
    if (flags.print_flags_final)
        flags_print(vm_stdout());

    Thread *thread = thread_attach(false);
    known_classes_initialize(thread);
    start_core_classes(thread);
    start_modules(thread);
    agents_start(thread);
    call_system(thread, "initPhase3", "()V", NULL);
    if (compiler_hooks) {
        virtual_objects_keep_reserve(thread);
        compiler_hooks->start(thread);
    }
    counter_file_start();
    attach_start(thread);
    require(thread, jmx_agent_start_if_asked(thread));
    agents_initialize(thread);
    return thread;
}

void boot_run_shutdown_hooks(Thread *thread) {
    /* Adding a hook loads this class. */
    Class *shutdown = library_class_if_loaded(LIB_SHUTDOWN);
    if (shutdown)
        call_named(thread, shutdown, "shutdown", "()V", NULL);
    exception_take(thread);
}

void boot_finish_files(void) {
    crash_hold_exit();
    attach_stop();
    counter_file_stop();
    profiler_finish_by_flag();
}

void boot_prepare_exit(void) {
    boot_finish_files();
    perf_map_write_at_exit();
    if (compiler_hooks)
        compiler_hooks->stop();
    archive_writes_finish();
}

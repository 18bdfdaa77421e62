/* Making and disposing of environments, and the functions that need nothing else. */
#include "classlib-glue/jvmti/environment.h"

#include "classlib-glue/jvmti/breakpoints.h"
#include "classlib-glue/jvmti/error_names.h"
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/jvmti/tags.h"
#include "vm/classfile/constant_pool.h"
#include "vm/object/exception.h"
#include "vm/support/jdk_release.h"

Environment *_Atomic environments;
_Atomic jvmtiPhase jvmti_phase = JVMTI_PHASE_ONLOAD;

static JvmtiTable table;

Class *class_in(jobject reference) {
    const Object *object = jni_object(reference);
    return object && object_class(object)->shape == SHAPE_MIRROR ? mirror_class(object) : NULL;
}

jvmtiError jvmti_outcome(Thread *thread, jvmtiError otherwise) {
    jvmtiError error = exception_is(thread, EXC_OUT_OF_MEMORY) ? JVMTI_ERROR_OUT_OF_MEMORY : otherwise;
    return exception_take(thread) ? error : JVMTI_ERROR_NONE;
}

void *copy_for_agent(const void *data, size_t size) {
    return size ? memcpy(checked_calloc(size, 1), data, size) : NULL;
}

char *attribute_text_for_agent(const ClassFile *file, const uint8_t *attributes, const char *name) {
    Bytes attribute = attribute_find(file, attributes, name);
    return attribute.data ? text_for_agent(pool_utf8(file, read_u2(attribute.data))->text) : NULL;
}

static jvmtiError Allocate(jvmtiEnv *env, jlong size, unsigned char **memory) {
    REQUIRE(memory, NULL_POINTER);
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    *memory = size ? malloc((size_t)size) : NULL;
    return *memory || !size ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

static jvmtiError Deallocate(jvmtiEnv *env, unsigned char *memory) {
    free(memory);
    return JVMTI_ERROR_NONE;
}

static jvmtiError DisposeEnvironment(jvmtiEnv *env) {
    Environment *environment = environment_of(env);
    events_disable_all(environment);
    environment->native_prefixes = NULL;
    environment->capabilities = (jvmtiCapabilities){0};
    if (!thread_current())
        return JVMTI_ERROR_NONE;
    ENTER_VM(thread_env(thread_current()));
    breakpoints_clear_all(thread, environment);
    tags_clear_all(environment);
    return JVMTI_ERROR_NONE;
}

static jvmtiError GetEnvironmentLocalStorage(jvmtiEnv *env, void **data) {
    RETURN_THROUGH(data, (void *)environment_of(env)->storage);
}

static jvmtiError SetEnvironmentLocalStorage(jvmtiEnv *env, const void *data) {
    environment_of(env)->storage = data;
    return JVMTI_ERROR_NONE;
}

static jint newest_version(void) {
    return JVMTI_VERSION_INTERFACE_JVMTI | jdk_release << JVMTI_VERSION_SHIFT_MAJOR;
}

static jvmtiError GetVersionNumber(jvmtiEnv *env, jint *version) {
    RETURN_THROUGH(version, newest_version());
}

static jvmtiError GetPhase(jvmtiEnv *env, jvmtiPhase *phase) {
    RETURN_THROUGH(phase, jvmti_phase);
}

static jvmtiError GetJLocationFormat(jvmtiEnv *env, jvmtiJlocationFormat *format) {
    RETURN_THROUGH(format, JVMTI_JLOCATION_JVMBCI);
}

static jvmtiError GetErrorName(jvmtiEnv *env, jvmtiError error, char **name) {
#define AS_ROW(id) [JVMTI_ERROR_##id] = "JVMTI_ERROR_" #id,
    static const char *const names[JVMTI_ERROR_MAX + 1] = {JVMTI_ERRORS(AS_ROW)};
    REQUIRE((size_t)error < COUNT_OF(names) && names[error], ILLEGAL_ARGUMENT);
    RETURN_THROUGH(name, text_for_agent(names[error]));
}

static jvmtiError list_nothing(jvmtiEnv *env, jint *count, void **extensions) {
    REQUIRE(count, NULL_POINTER);
    *count = 0;
    RETURN_THROUGH(extensions, NULL);
}

/* Under the x86-64 convention it serves any parameters. */
static jvmtiError not_available(void) {
    return JVMTI_ERROR_NOT_AVAILABLE;
}

static void fill_table(void) {
    for (void **entry = (void **)&table; entry < (void **)(&table + 1); entry++)
        *entry = not_available;
    table.Allocate = Allocate;
    table.Deallocate = Deallocate;
    table.DisposeEnvironment = DisposeEnvironment;
    table.GetEnvironmentLocalStorage = GetEnvironmentLocalStorage;
    table.SetEnvironmentLocalStorage = SetEnvironmentLocalStorage;
    table.GetVersionNumber = GetVersionNumber;
    table.GetPhase = GetPhase;
    table.GetJLocationFormat = GetJLocationFormat;
    table.GetErrorName = GetErrorName;
    table.GetExtensionFunctions = (void *)list_nothing;
    table.GetExtensionEvents = (void *)list_nothing;
    jvmti_add_breakpoint_functions(&table);
    jvmti_add_capability_functions(&table);
    jvmti_add_class_functions(&table);
    jvmti_add_event_functions(&table);
    jvmti_add_frame_functions(&table);
    jvmti_add_local_functions(&table);
    jvmti_add_member_functions(&table);
    jvmti_add_module_functions(&table);
    jvmti_add_object_functions(&table);
    jvmti_add_raw_monitor_functions(&table);
    jvmti_add_suspension_functions(&table);
    jvmti_add_system_functions(&table);
    jvmti_add_thread_functions(&table);
    jvmti_add_thread_group_functions(&table);
    jvmti_add_transformation_functions(&table);
}

jint environment_new(void **env, jint version) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (version < JVMTI_VERSION_1 ||
        (version & JVMTI_VERSION_MASK_MAJOR) > (newest_version() & JVMTI_VERSION_MASK_MAJOR))
        return JNI_EVERSION;
    pthread_once(&once, fill_table);
    Environment *environment = checked_calloc(1, sizeof *environment);
    environment->functions = &table;
    Environment *_Atomic *link = &environments;
    for (Environment *last = NULL; !atomic_compare_exchange_strong(link, &last, environment); last = NULL)
        link = &last->next;
    *env = environment_env(environment);
    return JNI_OK;
}

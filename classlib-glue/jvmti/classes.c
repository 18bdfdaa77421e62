/* JVMTI's functions for classes. */
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"

/* Opens a function of one class, and declares `class`. */
#define ENTER_CLASS(reference)                \
    ENTER_JVMTI();                            \
    const Class *class = class_in(reference); \
    REQUIRE(class, INVALID_CLASS)

typedef struct ClassSearch {
    Thread *thread;
    Loader *initiator; /* NULL for all. */
    jclass *found;
} ClassSearch;

static void note_class(Class *class, void *context) {
    ClassSearch *search = context;
    if (!class_is_primitive(class) &&
        (!search->initiator || loader_find_loaded(search->initiator, class->name) == class))
        arrput(search->found, jni_local_class(search->thread, class));
}

static jvmtiError list_classes(ClassSearch search, jint *count, jclass **classes) {
    REQUIRE(count && classes, NULL_POINTER);
    classes_for_each(note_class, &search);
    RETURN_LIST(search.found, count, classes);
}

static jvmtiError GetLoadedClasses(jvmtiEnv *env, jint *count, jclass **classes) {
    ENTER_JVMTI();
    return list_classes((ClassSearch){thread}, count, classes);
}

static jvmtiError GetClassLoaderClasses(jvmtiEnv *env, jobject reference, jint *count, jclass **classes) {
    ENTER_JVMTI();
    Object *loader = jni_object(reference);
    REQUIRE(!loader || object_class(loader)->shape == SHAPE_LOADER, ILLEGAL_ARGUMENT);
    return list_classes((ClassSearch){thread, loader_of(loader)}, count, classes);
}

/* Here a dot sets off a hidden class's suffix. */
static char *signature_of(const Class *class) {
    if (class_is_primitive(class))
        return format_text("%c", type_letter(class->element_type));
    char *signature = format_text(class_is_array(class) ? "%s" : "L%s;", class->name->text);
    if (class_innermost(class)->is_hidden)
        *strrchr(signature, '+') = '.';
    return signature;
}

static jvmtiError GetClassSignature(jvmtiEnv *env, jclass reference, char **signature, char **generic) {
    ENTER_CLASS(reference);
    if (signature)
        *signature = signature_of(class);
    if (generic)
        *generic =
            class->file ? attribute_text_for_agent(class->file, class->file->attributes, "Signature") : NULL;
    return JVMTI_ERROR_NONE;
}

static jint status_of(const Class *class) {
    enum { LINKED = JVMTI_CLASS_STATUS_VERIFIED | JVMTI_CLASS_STATUS_PREPARED };
    static const jint by_state[] = {
        [CLASS_LINKED] = LINKED,
        [CLASS_INITIALIZING] = LINKED,
        [CLASS_FAILED] = LINKED | JVMTI_CLASS_STATUS_ERROR,
        [CLASS_READY] = LINKED | JVMTI_CLASS_STATUS_INITIALIZED,
    };
    if (class->file)
        return by_state[class->state];
    return class_is_array(class) ? JVMTI_CLASS_STATUS_ARRAY : JVMTI_CLASS_STATUS_PRIMITIVE;
}

#define DEFINE_QUERY(Name, Type, answer)                                    \
    static jvmtiError Name(jvmtiEnv *env, jclass reference, Type *result) { \
        ENTER_CLASS(reference);                                             \
        RETURN_THROUGH(result, answer);                                     \
    }

DEFINE_QUERY(GetClassStatus, jint, status_of(class))
DEFINE_QUERY(GetClassModifiers, jint, class_modifiers(class) | (class->access & JVM_ACC_SUPER))
DEFINE_QUERY(IsInterface, jboolean, class_is_interface(class))
DEFINE_QUERY(IsArrayClass, jboolean, class_is_array(class))
DEFINE_QUERY(GetClassLoader, jobject, jni_local(thread, class->loader->object))

static jvmtiError GetSourceFileName(jvmtiEnv *env, jclass reference, char **name) {
    REQUIRE_CAPABILITY(env, get_source_file_name);
    ENTER_CLASS(reference);
    REQUIRE(class_attribute(class, "SourceFile").data, ABSENT_INFORMATION);
    RETURN_THROUGH(name, attribute_text_for_agent(class->file, class->file->attributes, "SourceFile"));
}

static jvmtiError GetSourceDebugExtension(jvmtiEnv *env, jclass reference, char **text) {
    REQUIRE_CAPABILITY(env, get_source_debug_extension);
    ENTER_CLASS(reference);
    Bytes extension = class_attribute(class, "SourceDebugExtension");
    REQUIRE(extension.data, ABSENT_INFORMATION);
    RETURN_THROUGH(text, strndup((const char *)extension.data, extension.length));
}

static jvmtiError GetClassVersionNumbers(jvmtiEnv *env, jclass reference, jint *minor, jint *major) {
    ENTER_CLASS(reference);
    REQUIRE(class->file, ABSENT_INFORMATION);
    REQUIRE(minor, NULL_POINTER);
    *minor = class->file->minor_version;
    RETURN_THROUGH(major, class->file->major_version);
}

static jvmtiError GetConstantPool(jvmtiEnv *env, jclass reference, jint *count, jint *size,
                                  unsigned char **bytes) {
    REQUIRE_CAPABILITY(env, get_constant_pool);
    REQUIRE(count && size, NULL_POINTER);
    ENTER_CLASS(reference);
    REQUIRE(class->file, ABSENT_INFORMATION);
    Bytes pool = class->file->pool_bytes;
    *count = class->file->pool_count;
    *size = (jint)pool.length;
    RETURN_THROUGH(bytes, copy_for_agent(pool.data, pool.length));
}

/* `item` is an expression of `i`. */
#define DEFINE_LIST(Name, Type, length, item)                                            \
    static jvmtiError Name(jvmtiEnv *env, jclass reference, jint *count, Type **items) { \
        REQUIRE(count && items, NULL_POINTER);                                           \
        ENTER_CLASS(reference);                                                          \
        REQUIRE(status_of(class), CLASS_NOT_PREPARED);                                   \
        Type *list = NULL;                                                               \
        for (uint32_t i = 0; class->file && i < class->length; i++)                      \
            arrput(list, (Type)(item));                                                  \
        RETURN_LIST(list, count, items);                                                 \
    }

DEFINE_LIST(GetClassMethods, jmethodID, method_count, &class->methods[i])
DEFINE_LIST(GetClassFields, jfieldID, field_count, &class->fields[i])
DEFINE_LIST(GetImplementedInterfaces, jclass, interface_count, jni_local_class(thread, class->interfaces[i]))

void jvmti_add_class_functions(JvmtiTable *table) {
    table->GetLoadedClasses = GetLoadedClasses;
    table->GetClassLoaderClasses = GetClassLoaderClasses;
    table->GetClassSignature = GetClassSignature;
    table->GetClassStatus = GetClassStatus;
    table->GetClassModifiers = GetClassModifiers;
    table->IsInterface = IsInterface;
    table->IsArrayClass = IsArrayClass;
    table->GetClassLoader = GetClassLoader;
    table->GetSourceFileName = GetSourceFileName;
    table->GetSourceDebugExtension = GetSourceDebugExtension;
    table->GetClassVersionNumbers = GetClassVersionNumbers;
    table->GetConstantPool = GetConstantPool;
    table->GetClassMethods = GetClassMethods;
    table->GetClassFields = GetClassFields;
    table->GetImplementedInterfaces = GetImplementedInterfaces;
}

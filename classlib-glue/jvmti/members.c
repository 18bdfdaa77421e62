/* JVMTI's functions for fields and methods. */
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/local_variables.h"
#include "vm/link/redefinition.h"

/* These open a function of one member, and declare `field` or `method`. */
#define ENTER_FIELD(id)           \
    REQUIRE(id, INVALID_FIELDID); \
    ENTER_JVMTI();                \
    const Field *field = (const Field *)(id)

#define ENTER_METHOD(id)           \
    REQUIRE(id, INVALID_METHODID); \
    ENTER_JVMTI();                 \
    const Method *method = (const Method *)(id)

#define ENTER_BYTECODE(id)                             \
    ENTER_METHOD(id);                                  \
    REQUIRE(!method_is_native(method), NATIVE_METHOD); \
    CodeAttribute code __attribute__((unused)) = code_attribute(method->info)

static jvmtiError name_member(const MemberInfo *info, char **name, char **descriptor, char **generic) {
    if (name)
        *name = text_for_agent(info->name->text);
    if (descriptor)
        *descriptor = text_for_agent(info->descriptor->text);
    if (generic)
        *generic = attribute_text_for_agent(info->file, info->attributes, "Signature");
    return JVMTI_ERROR_NONE;
}

static bool is_synthetic(const MemberInfo *info) {
    return info->access & JVM_ACC_SYNTHETIC || member_attribute(info, "Synthetic").data;
}

static jvmtiError GetFieldName(jvmtiEnv *env, jclass class, jfieldID id, char **name, char **descriptor,
                               char **generic) {
    ENTER_FIELD(id);
    return name_member(field->info, name, descriptor, generic);
}

static jvmtiError GetMethodName(jvmtiEnv *env, jmethodID id, char **name, char **descriptor, char **generic) {
    ENTER_METHOD(id);
    return name_member(method->info, name, descriptor, generic);
}

#define DEFINE_FIELD_QUERY(Name, Type, answer)                                       \
    static jvmtiError Name(jvmtiEnv *env, jclass class, jfieldID id, Type *result) { \
        ENTER_FIELD(id);                                                             \
        RETURN_THROUGH(result, answer);                                              \
    }

DEFINE_FIELD_QUERY(GetFieldDeclaringClass, jclass, jni_local_class(thread, field->holder))
DEFINE_FIELD_QUERY(GetFieldModifiers, jint, field_modifiers(field))
DEFINE_FIELD_QUERY(IsFieldSynthetic, jboolean, is_synthetic(field->info))

static jint argument_slots(const Method *method) {
    jint slots = 0;
    for (unsigned i = 0; i < method->argument_count; i++)
        slots += (jint)type_slots(method->argument_types[i]);
    return slots;
}

#define DEFINE_METHOD_QUERY(Name, ENTER, Type, answer)                  \
    static jvmtiError Name(jvmtiEnv *env, jmethodID id, Type *result) { \
        ENTER(id);                                                      \
        RETURN_THROUGH(result, answer);                                 \
    }

DEFINE_METHOD_QUERY(GetMethodDeclaringClass, ENTER_METHOD, jclass, jni_local_class(thread, method->holder))
DEFINE_METHOD_QUERY(GetMethodModifiers, ENTER_METHOD, jint, method_modifiers(method))
DEFINE_METHOD_QUERY(IsMethodNative, ENTER_METHOD, jboolean, method_is_native(method))
DEFINE_METHOD_QUERY(IsMethodSynthetic, ENTER_METHOD, jboolean, is_synthetic(method->info))
DEFINE_METHOD_QUERY(IsMethodObsolete, ENTER_METHOD, jboolean, method_is_obsolete(method))
DEFINE_METHOD_QUERY(GetMaxLocals, ENTER_BYTECODE, jint, code.max_locals)
DEFINE_METHOD_QUERY(GetArgumentsSize, ENTER_BYTECODE, jint, argument_slots(method))

static jvmtiError GetMethodLocation(jvmtiEnv *env, jmethodID id, jlocation *start, jlocation *end) {
    REQUIRE(start, NULL_POINTER);
    ENTER_BYTECODE(id);
    *start = code.bytecode.data ? 0 : -1;
    RETURN_THROUGH(end, (jlocation)code.bytecode.length - 1);
}

static jvmtiError GetBytecodes(jvmtiEnv *env, jmethodID id, jint *count, unsigned char **bytes) {
    REQUIRE_CAPABILITY(env, get_bytecodes);
    REQUIRE(count, NULL_POINTER);
    ENTER_BYTECODE(id);
    *count = (jint)code.bytecode.length;
    RETURN_THROUGH(bytes, copy_for_agent(code.bytecode.data, code.bytecode.length));
}

static jvmtiError GetLineNumberTable(jvmtiEnv *env, jmethodID id, jint *count,
                                     jvmtiLineNumberEntry **entries) {
    REQUIRE_CAPABILITY(env, get_line_numbers);
    REQUIRE(count && entries, NULL_POINTER);
    ENTER_BYTECODE(id);
    jvmtiLineNumberEntry *list = NULL;
    for (LineWalk walk = line_walk(method->info); line_walk_next(&walk);)
        arrput(list, ((jvmtiLineNumberEntry){walk.start, walk.line}));
    REQUIRE(list, ABSENT_INFORMATION);
    RETURN_LIST(list, count, entries);
}

static const char *generic_signature(const LocalVariable *signatures, const LocalVariable *variable) {
    for (const LocalVariable *row = signatures; row < signatures + arrlen(signatures); row++)
        if (row->slot == variable->slot && row->start == variable->start && row->name == variable->name)
            return row->descriptor->text;
    return NULL;
}

/* javac leaves the table out of a method that has no variable, so the whole class must be asked. */
static bool describes_variables(const ClassFile *file) {
    for (const MemberInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        CodeAttribute code = code_attribute(method);
        if (code.bytecode.data && attribute_find(file, code.attributes, "LocalVariableTable").data)
            return true;
    }
    return false;
}

static jvmtiError GetLocalVariableTable(jvmtiEnv *env, jmethodID id, jint *count,
                                        jvmtiLocalVariableEntry **entries) {
    REQUIRE_CAPABILITY(env, access_local_variables);
    REQUIRE(count && entries, NULL_POINTER);
    ENTER_BYTECODE(id);
    REQUIRE(code.bytecode.data && describes_variables(method->info->file), ABSENT_INFORMATION);
    LocalVariable *variables = local_variables(method->info, "LocalVariableTable");
    LocalVariable *signatures = local_variables(method->info, "LocalVariableTypeTable");
    jvmtiLocalVariableEntry *list = NULL;
    for (const LocalVariable *row = variables; row < variables + arrlen(variables); row++) {
        jvmtiLocalVariableEntry entry = {
            .start_location = row->start,
            .length = (jint)(row->end - row->start),
            .name = text_for_agent(row->name->text),
            .signature = text_for_agent(row->descriptor->text),
            .generic_signature = text_for_agent(generic_signature(signatures, row)),
            .slot = row->slot,
        };
        arrput(list, entry);
    }
    arrfree(variables);
    arrfree(signatures);
    RETURN_LIST(list, count, entries);
}

void jvmti_add_member_functions(JvmtiTable *table) {
    table->GetFieldName = GetFieldName;
    table->GetFieldDeclaringClass = GetFieldDeclaringClass;
    table->GetFieldModifiers = GetFieldModifiers;
    table->IsFieldSynthetic = IsFieldSynthetic;
    table->GetMethodName = GetMethodName;
    table->GetMethodDeclaringClass = GetMethodDeclaringClass;
    table->GetMethodModifiers = GetMethodModifiers;
    table->IsMethodNative = IsMethodNative;
    table->IsMethodSynthetic = IsMethodSynthetic;
    table->IsMethodObsolete = IsMethodObsolete;
    table->GetMaxLocals = GetMaxLocals;
    table->GetArgumentsSize = GetArgumentsSize;
    table->GetMethodLocation = GetMethodLocation;
    table->GetBytecodes = GetBytecodes;
    table->GetLineNumberTable = GetLineNumberTable;
    table->GetLocalVariableTable = GetLocalVariableTable;
}

/* Makes strings and arrays from attributes and descriptors. */
#include "classlib-glue/reflect/class_data.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

Object *library_instance_new(Thread *thread, LibraryClass id) {
    Class *class = library_class(thread, id);
    return class ? instance_new(thread, class) : NULL;
}

bool store_made(Thread *thread, Object *object, size_t offset, const void *made) {
    field_store(object, offset, made);
    return !thread->exception;
}

bool store_symbols(Thread *thread, Array *array, int32_t start, const Symbol *const *symbols) {
    for (int32_t i = start; i < array->length && !thread->exception; i++)
        element_store(array, i, string_intern_symbol(thread, symbols[i - start]));
    return !thread->exception;
}

bool class_is_record(const Class *class) {
    return class->access & JVM_ACC_FINAL && class->super &&
           class->super->name == SYMBOL("java/lang/Record") && class_attribute(class, "Record").data;
}

Object *pool_utf8_string(Thread *thread, const ClassFile *file, unsigned index) {
    if (index == 0)
        return NULL;
    Bytes text = pool_utf8_bytes(file, index);
    return string_from_utf8(thread, (const char *)text.data, text.length);
}

Object *signature_string(Thread *thread, const ClassFile *file, const uint8_t *attributes) {
    Bytes signature = attribute_find(file, attributes, "Signature");
    return signature.data ? pool_utf8_string(thread, file, read_u2(signature.data)) : NULL;
}

Array *attribute_array(Thread *thread, const ClassFile *file, const uint8_t *attributes, const char *name) {
    Bytes body = attribute_find(file, attributes, name);
    return body.data ? array_new_bytes(thread, body.data, (int32_t)body.length) : NULL;
}

Array *class_array_new(Thread *thread, int32_t length) {
    return array_new_of(thread, known_classes[KNOWN_CLASS], length);
}

Array *class_array_from_list(Thread *thread, Class **list) {
    Array *array = class_array_new(thread, (int32_t)arrlen(list));
    for (int32_t i = 0; array && i < array->length; i++)
        element_store(array, i, list[i]->mirror);
    arrfree(list);
    return array;
}

Array *parameter_classes(Thread *thread, Loader *loader, const Symbol *descriptor) {
    JavaType types[MAX_PARAMETERS];
    Array *array = class_array_new(thread, descriptor_parameters(descriptor, types));
    const char *at = descriptor->text + 1;
    for (int32_t i = 0; array && i < array->length; i++, at = descriptor_skip_type(at)) {
        Class *class = class_load_descriptor(thread, loader, at);
        if (!class)
            return NULL;
        element_store(array, i, class->mirror);
    }
    return array;
}

Object *descriptor_mirror(Thread *thread, Loader *loader, const char *at) {
    Class *class = class_load_descriptor(thread, loader, at);
    return class ? class->mirror : NULL;
}

bool pool_check_entry(Thread *thread, const ClassFile *file, unsigned index, uint32_t tags) {
    if (index == 0 || index >= file->pool_count)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Constant pool index out of bounds");
    else if (!(TAG(pool_tag(file, index)) & tags))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Wrong type at constant pool index");
    return !thread->exception;
}

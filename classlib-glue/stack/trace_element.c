/* One frame of a trace, as a StackTraceElement or as a line of text. */
#include "classlib-glue/library.h"
#include "classlib-glue/stack/backtrace.h"
#include "vm/classfile/constant_pool.h"
#include "vm/link/loader.h"
#include "vm/link/module.h"
#include "vm/object/string.h"

enum { NATIVE_LINE_NUMBER = -2 };

const Symbol *class_source_file(const Class *class) {
    Bytes attribute = class_attribute(class, "SourceFile");
    return attribute.data ? pool_utf8(class->file, read_u2(attribute.data)) : NULL;
}

int trace_frame_line(TraceFrame frame) {
    const Method *method = trace_frame_method(frame);
    if (method_is_native(method))
        return NATIVE_LINE_NUMBER;
    /* A builtin that stands in for bytecode has no position in it. */
    return line_number_at(method->info, frame.bytecode_index < 0 ? 0 : frame.bytecode_index);
}

void trace_frame_print(TraceFrame frame, FILE *out) {
    const Method *method = trace_frame_method(frame);
    const Symbol *file = class_source_file(method->holder);
    int line = trace_frame_line(frame);
    fprintf(out, "\tat %s.%s(", class_external_name(method->holder), method->info->name->text);
    const Module *module = method->holder->module;
    if (module->name)
        fprintf(out, "%s%s%s/", module->name->text, module->version ? "@" : "",
                module->version ? module->version->text : "");
    if (line == NATIVE_LINE_NUMBER)
        fputs("Native Method)\n", out);
    else if (file && line >= 0)
        fprintf(out, "%s:%d)\n", file->text, line);
    else
        fprintf(out, "%s)\n", file ? file->text : "Unknown Source");
}

/* An absent symbol leaves the field null. */
static bool store_text(Thread *thread, Object *object, uint32_t offset, const Symbol *text) {
    if (!text)
        return true;
    Object *string = string_intern_symbol(thread, text);
    field_store(object, offset, string);
    return string != NULL;
}

/* The mirror's field is the cache behind Class.getName. */
static bool store_class_name(Thread *thread, Object *element, const Class *class) {
    if (!field_load(class->mirror, library_fields.mirror_name) &&
        !store_text(thread, class->mirror, library_fields.mirror_name,
                    symbol_transient_of(class_external_name(class))))
        return false;
    field_store(element, library_fields.element_class_name,
                field_load(class->mirror, library_fields.mirror_name));
    return true;
}

bool trace_element_fill(Thread *thread, Object *element, TraceFrame frame) {
    const Method *method = trace_frame_method(frame);
    const Class *class = method->holder;
    const Object *loader = class->loader->object;
    field_store(element, library_fields.element_class, class->mirror);
    if (loader)
        field_store(element, library_fields.element_loader_name,
                    field_load(loader, library_fields.loader_name));
    FIELD_AT(int32_t, element, library_fields.element_line_number) = trace_frame_line(frame);

    return store_class_name(thread, element, class) &&
           store_text(thread, element, library_fields.element_method_name, method->info->name) &&
           store_text(thread, element, library_fields.element_file_name, class_source_file(class)) &&
           store_text(thread, element, library_fields.element_module_name, class->module->name) &&
           store_text(thread, element, library_fields.element_module_version, class->module->version);
}

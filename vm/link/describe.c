/* The names in error messages. They follow HotSpot's, which programs and their tests match on. */
#include "vm/link/describe.h"

#include "vm/classfile/descriptor.h"
#include "vm/classlib_hooks.h"
#include "vm/link/loader.h"
#include "vm/link/module.h"
#include "vm/object/string.h"
#include "vm/support/fatal.h"
#include "vm/support/prefix.h"

#include <stdio.h>
#include <string.h>

char *describe_name(const Symbol *name) {
    char *text = checked_calloc(name->length + 1, 1);
    for (uint32_t i = 0; i < name->length; i++)
        text[i] = name->text[i] == '/' ? '.' : name->text[i];
    return text;
}

static void print_type(FILE *out, const char *at) {
    size_t dimensions = strspn(at, "[");
    at += dimensions;
    if (*at == 'L') {
        while (*++at != ';')
            fputc(*at == '/' ? '.' : *at, out);
    } else {
        fputs(type_name(type_of_letter(*at)), out);
    }
    while (dimensions-- > 0)
        fputs("[]", out);
}

char *describe_method(const Class *holder, const Symbol *name, const Symbol *descriptor) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    print_type(out, descriptor_result(descriptor));
    fputc(' ', out);
    if (holder)
        fprintf(out, "%s.", class_external_name(holder));
    fprintf(out, "%s(", name->text);
    const char *first = descriptor->text + 1;
    for (const char *at = first; *at != ')'; at = descriptor_skip_type(at)) {
        if (at != first)
            fputs(", ", out);
        print_type(out, at);
    }
    fputc(')', out);
    fclose(out);
    return text;
}

char *method_external_name(const Method *method) {
    return describe_method(method->holder, method->info->name, method->info->descriptor);
}

static char *describe_loader_object(const Object *loader) {
    if (!loader)
        return format_text("'bootstrap'");
    const Object *name = field_load(loader, classlib_layout.loader_name_and_id);
    return name ? string_to_utf8(name) : format_text("%s", class_external_name(object_class(loader)));
}

char *describe_loader(const Loader *loader) {
    return describe_loader_object(loader->object);
}

char *describe_module(const Module *module) {
    if (module->name)
        return format_text("module %s", module->name->text);
    return format_text("unnamed module @0x%x", object_identity_hash(module_object(module)));
}

/* The versions of the JDK's own modules are left out. */
static bool shows_version(const Module *module) {
    const char *name = module->name->text;
    bool is_of_jdk = module->loader->is_builtin && (starts_with(name, "java.") || starts_with(name, "jdk."));
    return module->version && !is_of_jdk;
}

static char *describe_home(const Class *class, bool with_parent) {
    const Module *module = class->module;
    SCOPED_TEXT module_text = !module->name ? format_text("unnamed module")
                              : shows_version(module)
                                  ? format_text("module %s@%s", module->name->text, module->version->text)
                                  : describe_module(module);
    SCOPED_TEXT loader = describe_loader(class->loader);
    if (!with_parent || class->loader->is_builtin)
        return format_text("%s of loader %s", module_text, loader);
    SCOPED_TEXT parent =
        describe_loader_object(field_load(class->loader->object, classlib_layout.loader_parent));
    return format_text("%s of loader %s, parent loader %s", module_text, loader, parent);
}

char *describe_origin(const Class *class, bool with_parent) {
    SCOPED_TEXT home = describe_home(class, with_parent);
    return format_text("%s is in %s", class_external_name(class), home);
}

char *describe_origins(const Class *one, const Class *other) {
    if (one->module == other->module) {
        SCOPED_TEXT home = describe_home(other, false);
        return format_text("%s and %s are in %s", class_external_name(one), class_external_name(other), home);
    }
    SCOPED_TEXT first = describe_origin(one, false);
    SCOPED_TEXT second = describe_origin(other, false);
    return format_text("%s; %s", first, second);
}

char *describe_throwable(const Object *throwable) {
    const char *name = class_external_name(object_class(throwable));
    const Object *message = field_load(throwable, classlib_layout.throwable_message);
    SCOPED_TEXT text = message ? string_to_utf8(message) : NULL;
    return text ? format_text("%s: %s", name, text) : format_text("%s", name);
}

const char *class_kind(const Class *class) {
    if (class_is_interface(class))
        return "interface";
    return class->access & JVM_ACC_ABSTRACT ? "abstract class" : "class";
}

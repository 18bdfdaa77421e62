/* The class file hook, redefinition, and the prefixes with which agents wrap native methods. */
#include "classlib-glue/jvmti/transformation.h"

#include "classlib-glue/jvmti/breakpoints.h"
#include "classlib-glue/jvmti/callbacks.h"
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/library.h"
#include "classlib-glue/reflect/stale_annotations.h"
#include "vm/classfile/comparison.h"
#include "vm/classlib_hooks.h"
#include "vm/interp/call.h"
#include "vm/link/module.h"
#include "vm/link/redefinition.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"

typedef struct Offer {
    const ClassDefinition *definition;
    const Class *redefined; /* NULL for a new class. */
    Transformation result;
} Offer;

static Bytes latest_bytes(const Offer *offer) {
    return offer->result.bytes.data ? offer->result.bytes : offer->definition->bytes;
}

static Bytes ask_agent(Thread *thread, Environment *environment, const Offer *offer) {
    const ClassDefinition *definition = offer->definition;
    Callout callout = callout_begin(thread);
    jclass redefined = jni_local_class(thread, offer->redefined);
    jobject loader = jni_local(thread, definition->loader->object);
    jobject domain = jni_local(thread, definition->protection_domain);
    jvmtiEventClassFileLoadHook hook = environment->callbacks.of_17.ClassFileLoadHook;
    Bytes given = latest_bytes(offer);
    jint length = 0;
    unsigned char *data = NULL;
    thread_enter_safe(thread);
    if (hook)
        hook(environment_env(environment), thread_env(thread), redefined, loader,
             definition->name ? definition->name->text : NULL, domain, (jint)given.length, given.data,
             &length, &data);
    thread_leave_safe(thread);
    callout_end(thread, callout);
    return (Bytes){data, (uint32_t)length};
}

static void offer_to_agents(Thread *thread, Offer *offer, bool that_retransform) {
    for (Environment *environment = environments; environment; environment = environment->next) {
        if (environment->capabilities.can_retransform_classes != that_retransform ||
            !environment_wants(environment, thread, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK))
            continue;
        Bytes given = latest_bytes(offer), changed = ask_agent(thread, environment, offer);
        if (!changed.data)
            continue;
        if (that_retransform && !offer->result.untransformed.data)
            offer->result.untransformed = (Bytes){copy_for_agent(given.data, given.length), given.length};
        free((void *)offer->result.bytes.data);
        offer->result.bytes = changed;
    }
}

/* Code that an agent adds is likely to call the agent's own classes, which are in unnamed modules. */
static void let_module_read_agents(Thread *thread, Module *module) {
    if (!module || !module->name || atomic_exchange(&module->has_met_agents, true))
        return;
    Class *modules = library_class(thread, LIB_MODULES);
    if (modules)
        call_named(thread, modules, "transformedByAgent", "(Ljava/lang/Module;)V",
                   (Value[]){object_value(module_object(module))});
    exception_take(thread);
}

Transformation transform_new_class(Thread *thread, const ClassDefinition *definition) {
    Offer offer = {definition};
    if (jvmti_phase != JVMTI_PHASE_START && jvmti_phase != JVMTI_PHASE_LIVE)
        return offer.result;
    offer_to_agents(thread, &offer, false);
    offer_to_agents(thread, &offer, true);
    const Symbol *name = definition->name;
    if (offer.result.bytes.data && name)
        let_module_read_agents(
            thread,
            module_of_package(definition->loader, symbol_transient(name->text, package_name_length(name))));
    return offer.result;
}

static bool is_modifiable(const Class *class) {
    return class->file && !class->is_hidden;
}

/* Absent bytes ask for a retransformation. */
static jvmtiError prepare(Thread *thread, Redefinition *redefinition, Bytes bytes) {
    Class *class = redefinition->class;
    const ClassFile *file = class->file;
    ClassDefinition definition = {
        .loader = class->loader,
        .name = class->name,
        .bytes = bytes.data                 ? bytes
                 : file->untransformed.data ? file->untransformed
                                            : file->bytes,
        .protection_domain = field_load(class->mirror, classlib_layout.mirror_protection_domain),
    };
    Offer offer = {&definition, class};
    if (bytes.data)
        offer_to_agents(thread, &offer, false);
    offer_to_agents(thread, &offer, true);
    if (offer.result.bytes.data)
        let_module_read_agents(thread, class->module);
    return redefinition_prepare(thread, redefinition, definition.bytes, offer.result);
}

static bool changes_anything(const Redefinition *redefinition) {
    const ClassFile *present = redefinition->class->file, *later = redefinition->file;
    return !bytes_match(present->bytes, later->bytes) ||
           !bytes_match(present->untransformed, later->untransformed);
}

/* Of several for one class, the last counts. */
static Redefinition *drop_needless(Redefinition *redefinitions) {
    struct {
        Class *key;
        bool value;
    } *seen = NULL;
    for (ptrdiff_t i = arrlen(redefinitions); i-- > 0;) {
        bool is_needed = !hmget(seen, redefinitions[i].class) && changes_anything(&redefinitions[i]);
        hmput(seen, redefinitions[i].class, true);
        if (!is_needed) {
            redefinition_abandon(&redefinitions[i]);
            arrdelswap(redefinitions, i);
        }
    }
    hmfree(seen);
    return redefinitions;
}

static void carry_out(Thread *thread, Redefinition *redefinitions) {
    for (ptrdiff_t i = 0; i < arrlen(redefinitions); i++)
        breakpoints_clear_in(thread, redefinitions[i].class);
    redefinitions = drop_needless(redefinitions);
    if (arrlen(redefinitions) > 0)
        classes_redefine(thread, redefinitions, arrlenu(redefinitions));
    Class **renumbered = NULL;
    for (ptrdiff_t i = 0; i < arrlen(redefinitions); i++)
        if (annotations_go_stale(redefinitions[i].file, redefinitions[i].class->file))
            arrput(renumbered, redefinitions[i].class);
    if (renumbered)
        stale_annotations_refresh(thread, renumbered);
    arrfree(renumbered);
}

/* All are redefined, or none. */
static jvmtiError redefine(jint count, const jvmtiClassDefinition *definitions) {
    ENTER_JVMTI();
    for (jint i = 0; i < count; i++) {
        REQUIRE(class_in(definitions[i].klass), INVALID_CLASS);
        REQUIRE(is_modifiable(class_in(definitions[i].klass)), UNMODIFIABLE_CLASS);
    }
    Redefinition *redefinitions = NULL;
    jvmtiError error = JVMTI_ERROR_NONE;
    for (jint i = 0; !error && i < count; i++) {
        arrput(redefinitions, ((Redefinition){class_in(definitions[i].klass)}));
        error = prepare(thread, &arrlast(redefinitions),
                        (Bytes){definitions[i].class_bytes, (uint32_t)definitions[i].class_byte_count});
    }
    for (ptrdiff_t i = 0; error && i < arrlen(redefinitions); i++)
        redefinition_abandon(&redefinitions[i]);
    if (!error)
        carry_out(thread, redefinitions);
    arrfree(redefinitions);
    return error;
}

static jvmtiError RedefineClasses(jvmtiEnv *env, jint count, const jvmtiClassDefinition *definitions) {
    REQUIRE_CAPABILITY(env, redefine_classes);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(definitions, NULL_POINTER);
    for (jint i = 0; i < count; i++) {
        REQUIRE(definitions[i].class_bytes, NULL_POINTER);
        REQUIRE(definitions[i].class_byte_count > 0, INVALID_CLASS_FORMAT);
    }
    return redefine(count, definitions);
}

static jvmtiError RetransformClasses(jvmtiEnv *env, jint count, const jclass *classes) {
    REQUIRE_CAPABILITY(env, retransform_classes);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(classes, NULL_POINTER);
    jvmtiClassDefinition *definitions = NULL;
    for (jint i = 0; i < count; i++)
        arrput(definitions, ((jvmtiClassDefinition){classes[i]}));
    jvmtiError error = redefine(count, definitions);
    arrfree(definitions);
    return error;
}

static jvmtiError IsModifiableClass(jvmtiEnv *env, jclass reference, jboolean *answer) {
    ENTER_JVMTI();
    REQUIRE(class_in(reference), INVALID_CLASS);
    RETURN_THROUGH(answer, is_modifiable(class_in(reference)));
}

/* Later agents wrap what earlier ones have made, so their prefixes come first. */
static const char *without_prefixes(const Environment *environment, const char *name) {
    if (!environment)
        return name;
    name = without_prefixes(environment->next, name);
    char **prefixes = environment->native_prefixes;
    for (ptrdiff_t i = arrlen(prefixes); i-- > 0;)
        name = text_after(name, prefixes[i]) ?: name;
    return name;
}

const char *unprefixed_name(const Method *method) {
    return without_prefixes(environments, method->info->name->text);
}

/* Earlier prefixes are kept, since another thread may be reading them. */
static jvmtiError SetNativeMethodPrefixes(jvmtiEnv *env, jint count, char **prefixes) {
    REQUIRE_CAPABILITY(env, set_native_method_prefix);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(prefixes || count == 0, NULL_POINTER);
    char **copies = NULL;
    for (jint i = 0; i < count; i++)
        if (prefixes[i])
            arrput(copies, text_for_agent(prefixes[i]));
    environment_of(env)->native_prefixes = copies;
    return JVMTI_ERROR_NONE;
}

static jvmtiError SetNativeMethodPrefix(jvmtiEnv *env, const char *prefix) {
    return SetNativeMethodPrefixes(env, 1, (char **)&prefix);
}

void jvmti_add_transformation_functions(JvmtiTable *table) {
    table->RedefineClasses = RedefineClasses;
    table->RetransformClasses = RetransformClasses;
    table->IsModifiableClass = IsModifiableClass;
    table->SetNativeMethodPrefix = SetNativeMethodPrefix;
    table->SetNativeMethodPrefixes = SetNativeMethodPrefixes;
}

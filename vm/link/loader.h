/* Class loaders, and finding and defining classes (JVMS 5.3). Names are internal: "java/lang/String", "[I".
 * A function that takes the thread returns NULL with an exception pending if it fails. */
#pragma once

#include "vm/link/class.h"
#include "vm/support/prefix.h"

struct Loader {
    Object *object; /* The java.lang.ClassLoader; NULL for the boot loader. */
    Module *unnamed_module;
    struct PackageTable *packages; /* Private to vm/link/module.c. */
    bool is_builtin;               /* The boot, platform or application loader, which is never unloaded. */
    bool is_privileged;            /* The boot or platform loader. */
    Object **kept;                 /* An stb_ds array; see loader_keep. */
    bool is_unloading;             /* Set only within the full collection that frees it. */
    struct ck_hs *initiated;       /* Private to vm/link/loader.c, as are the next two. */
    Class *_Atomic defined;
    Loader *next;
    struct LoadTurn *turns; /* See load_turns.h. */
};

extern Loader boot_loader;

/* Whether only the boot and platform loaders may define a class of this name, so that all agree on it. */
static inline bool name_is_reserved(const char *name) {
    return starts_with(name, "java/");
}

/* The record for a java.lang.ClassLoader, made on first use; the boot loader's for NULL. */
Loader *loader_of(Object *loader_object);

/* Keeps `object`, which may be NULL, alive for as long as the loader is. Reaches no safepoint. */
void loader_keep(Loader *loader, Object *object);

/* The class for which this loader is recorded as initiating loader, or NULL. Loads nothing. */
Class *loader_find_loaded(Loader *loader, const Symbol *name);

/* Loads a class or array class. A missing one gives NoClassDefFoundError. */
MUST_CHECK Class *class_load(Thread *thread, Loader *loader, const Symbol *name);

/* As class_load, but a loader's ClassNotFoundException is passed on as it is, and a class that is missing
 * without one, as with the boot loader, gives NULL with nothing pending. */
MUST_CHECK Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name);

/* The class for the one field descriptor that starts at `at`; primitives and V too. */
MUST_CHECK Class *class_load_descriptor(Thread *thread, Loader *loader, const char *at);

MUST_CHECK Class *class_array_of(Thread *thread, Class *element);

typedef struct ClassDefinition {
    Loader *loader;
    const Symbol *name; /* May be NULL. */
    Bytes bytes;
    const char *source; /* May be NULL. */
    Object *protection_domain;
    bool is_hidden;
    bool is_strong;     /* Though hidden, it lives as long as its loader. */
    bool is_privileged; /* Its MARK_* annotations count, whatever the loader. */
    Class *nest_host;   /* For a hidden class that joins a nest. */
    Object *class_data;
    bool from_image; /* The bytes are the JDK's own, and last as long as the process. */
} ClassDefinition;

/* What agents have made of a class file. The two are released with free(). */
typedef struct Transformation {
    Bytes bytes;         /* Absent if no agent changed anything. */
    Bytes untransformed; /* Absent unless an agent that can retransform did: what the first of those was
                            given. */
} Transformation;

/* The first step of class_define. Takes over the transformation. */
MUST_CHECK ClassFile *class_parse(Thread *thread, const ClassDefinition *definition,
                                  Transformation transformation);

MUST_CHECK Class *class_define(Thread *thread, const ClassDefinition *definition);

/* Calls `visit` for each defined class, arrays and primitives too. It must not load a class. */
void classes_for_each(void (*visit)(Class *class, void *context), void *context);

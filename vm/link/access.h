/* Who may use what (JVMS 5.4.4). */
#pragma once

#include "vm/link/class.h"

bool classes_share_package(const Class *one, const Class *other);
bool class_is_accessible(const Class *from, const Class *class);

/* The checks that resolving a class makes once it is loaded. Returns false with an exception pending. */
MUST_CHECK bool link_class_access(Thread *thread, Class *from, Class *class);

/* If modules are what keeps `from` from using `class`, says how; otherwise NULL. Released with free(). */
char *describe_module_barrier(const Class *from, const Class *class);

/* For a member of `holder` with these JVM_ACC_* flags, looked up in `named`. May load nest hosts, and returns
 * false with an exception pending if that fails as below. */
bool member_is_accessible(Thread *thread, Class *from, const Class *named, Class *holder, uint16_t access);

/* The Class entries in a NestMembers or PermittedSubclasses attribute. `indices` is NULL if there is none. */
typedef struct ClassList {
    const ClassFile *file;
    uint16_t count;
    const uint8_t *indices; /* Two bytes each. */
} ClassList;

ClassList class_nest_members(const Class *host);
ClassList class_permitted_subclasses(const Class *class);
bool class_list_has(ClassList list, const Symbol *name);

/* Also false if class_nest_host fails. */
bool classes_share_nest(Thread *thread, Class *one, Class *other);

/* A class whose claim to a nest is invalid is its own host. May load the host; returns NULL only with a
 * VirtualMachineError pending. */
Class *class_nest_host(Thread *thread, Class *class);

/* What differs between the releases of the class library. One build serves them all: the home's JDK is looked
 * at when the VM starts. Each file here has the data of one release, and the natives that came with it;
 * jdk17.c has those that went after it. Fields that come and go are marked in library_table.h. */
#pragma once

#include "vm/code/frame.h"
#include "vm/link/member.h"

typedef struct Release {
    int number;
    const char *direct_buffer_constructor; /* Its descriptor. */
    bool links_with_pool_index;            /* Whether linkCallSite and linkDynamicConstant take one. */
    bool lists_threads_in_groups;
    bool unmounts_in_monitors; /* A virtual thread does. */

    /* Asks the class's loader for a JNI symbol. */
    Value (*find_native)(Thread *thread, const Method *method, Object *symbol);

    /* Stores what a StackWalker wants of a frame at `index`. It may throw. */
    void (*fill_frame)(Thread *thread, Array *frames, int32_t index, const FrameWalk *walk,
                       bool is_class_only);
    Method *(*frame_method)(const Object *frame_info);

    /* If set, it fills in the further fields of a new Class object. */
    void (*fill_mirror)(const Class *class);

    /* Set if the library does not fill ArchivedModuleGraph itself. It may throw. */
    void (*offer_module_graph)(Thread *thread);
} Release;

extern const Release jdk17, jdk21, jdk25;

/* Set before any class is loaded. */
extern const Release *release;

void offer_default_module_graph(Thread *thread);

/* What the later releases share with the first. */
Value find_native_by_loader(Thread *thread, const Method *method, Object *symbol);
void fill_frame_with_member_name(Thread *thread, Array *frames, int32_t index, const FrameWalk *walk,
                                 bool is_class_only);
Method *frame_member_name_method(const Object *frame_info);

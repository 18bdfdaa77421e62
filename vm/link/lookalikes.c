#include "vm/link/lookalikes.h"

#include "vm/link/loader.h"
#include "vm/support/containers.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_built;
static struct {
    uint64_t key;
    Class **value; /* An stb_ds array, the oldest first. */
} *by_name;

static void insert(Class *class) {
    uint64_t name = class_lasting_name(class);
    Class **classes = hmget(by_name, name);
    /* The index may have been built while the class was on its way here. */
    if (!classes || arrlast(classes) != class)
        arrput(classes, class);
    hmput(by_name, name, classes);
}

static void gather(Class *class, void *all) {
    arrput(*(Class ***)all, class);
}

static void build(void) {
    Class **newest_first = NULL;
    classes_for_each(gather, (void *)&newest_first);
    while (arrlen(newest_first) > 0)
        insert(arrpop(newest_first));
    arrfree(newest_first);
    is_built = true;
}

/* An stb_ds array. */
static Class **matches_for(Likeness likeness, const Loader *near) {
    Class **matches = NULL;
    pthread_mutex_lock(&lock);
    if (!is_built)
        build();
    Class **named = hmget(by_name, likeness.lasting_name);
    for (ptrdiff_t i = 0; i < arrlen(named); i++) {
        bool has_near = arrlen(matches) > 0 && matches[0]->loader == near, is_near = named[i]->loader == near;
        if ((has_near && !is_near) || !digests_are_equal(class_fingerprint(named[i]), likeness.fingerprint))
            continue;
        if (is_near && !has_near)
            arrfree(matches);
        arrput(matches, named[i]);
    }
    pthread_mutex_unlock(&lock);
    return matches;
}

Likeness likeness_of(const Class *class, const Loader *near) {
    Likeness likeness = {class_lasting_name(class), class_fingerprint(class)};
    Class **matches = matches_for(likeness, near);
    for (size_t i = 0; i < arrlenu(matches); i++)
        if (matches[i] == class)
            likeness.rank = i;
    arrfree(matches);
    return likeness;
}

Class *lookalike_find(Likeness likeness, const Loader *near) {
    Class **matches = matches_for(likeness, near);
    Class *class = likeness.rank < arrlenu(matches) ? matches[likeness.rank] : NULL;
    arrfree(matches);
    return class;
}

void lookalikes_add(Class *class) {
    pthread_mutex_lock(&lock);
    if (is_built)
        insert(class);
    pthread_mutex_unlock(&lock);
}

/* The world is stopped, so no thread has the lock. */
void lookalikes_forget(void) {
    for (ptrdiff_t i = 0; i < hmlen(by_name); i++)
        arrfree(by_name[i].value);
    hmfree(by_name);
    is_built = false;
}

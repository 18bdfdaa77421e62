#include "compiler/driver/history.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const RegisterCode *key;
    History value;
} *histories;

History history_of(const RegisterCode *code) {
    pthread_mutex_lock(&lock);
    History history = hmget(histories, code);
    pthread_mutex_unlock(&lock);
    return history;
}

History *history_open(const RegisterCode *code) {
    pthread_mutex_lock(&lock);
    if (hmgeti(histories, code) < 0)
        hmput(histories, code, (History){0});
    return &hmgetp(histories, code)->value;
}

void history_close(void) {
    pthread_mutex_unlock(&lock);
}

void history_forget_unloading(void) {
    pthread_mutex_lock(&lock);
    for (ptrdiff_t i = hmlen(histories); i-- > 0;) {
        const RegisterCode *code = histories[i].key;
        if (query_is_unloading(code->method))
            (void)hmdel(histories, code);
    }
    pthread_mutex_unlock(&lock);
}

#include "vm/support/shell.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

bool shell_run(const char *commands) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t shell;
    char *const words[] = {"sh", "-c", "--", (char *)commands, NULL};
    int error = posix_spawn(&shell, "/bin/sh", NULL, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    if (error) {
        errno = error;
        return false;
    }
    TEMP_FAILURE_RETRY(waitpid(shell, NULL, 0));
    return true;
}

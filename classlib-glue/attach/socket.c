#include "classlib-glue/attach/socket.h"

#include "vm/link/describe.h"
#include "vm/support/fatal.h"

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { WAITING_TOOLS = 16 };

static bool is_trusted(uid_t user) {
    return user == 0 || user == geteuid();
}

static bool is_requested_in(const char *folder) {
    SCOPED_TEXT path = format_text("%s/.attach_pid%d", folder, getpid());
    struct stat status;
    return lstat(path, &status) == 0 && is_trusted(status.st_uid);
}

bool attach_socket_is_requested(void) {
    return is_requested_in(".") || is_requested_in("/tmp");
}

static char *socket_path(void) {
    return format_text("/tmp/.java_pid%d", getpid());
}

/* A tool connects as soon as it sees the file, so that gets its name last. It takes its mode from the
 * descriptor, and tools insist on the process's own group. */
int attach_socket_open(void) {
    SCOPED_TEXT path = socket_path();
    struct sockaddr_un draft = {.sun_family = AF_UNIX};
    snprintf(draft.sun_path, sizeof draft.sun_path, "%s.tmp", path);
    unlink(draft.sun_path);
    int listening = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listening < 0)
        return -1;
    if (fchmod(listening, S_IRUSR | S_IWUSR) == 0 &&
        bind(listening, (struct sockaddr *)&draft, sizeof draft) == 0 &&
        listen(listening, WAITING_TOOLS) == 0 && lchown(draft.sun_path, (uid_t)-1, getegid()) == 0 &&
        rename(draft.sun_path, path) == 0)
        return listening;
    int error = errno;
    unlink(draft.sun_path);
    close(listening);
    errno = error;
    return -1;
}

bool attach_socket_exists(void) {
    SCOPED_TEXT path = socket_path();
    return access(path, F_OK) == 0;
}

void attach_socket_remove(void) {
    SCOPED_TEXT path = socket_path();
    unlink(path);
}

bool attach_peer_is_trusted(int connection) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && is_trusted(peer.uid);
}

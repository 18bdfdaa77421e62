/* Preloaded. Kills the process when it has begun a new file of cached code, and would copy the old records.
 */
#include <signal.h>
#include <sys/sendfile.h>

__attribute__((visibility("default"))) ssize_t sendfile(int to, int from, off_t *offset, size_t count) {
    return raise(SIGKILL);
}

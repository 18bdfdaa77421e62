#include "classlib-glue/attach/connection.h"

#include "classlib-glue/attach/operations.h"
#include "classlib-glue/attach/socket.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/options/option_text.h"
#include "vm/support/fatal.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_REQUEST_SIZE = 16 << 10, PATIENCE_SECONDS = 10 };
enum { VERSION, OPERATION, FIRST_ARGUMENT, PART_COUNT = FIRST_ARGUMENT + OPERATION_ARGUMENT_COUNT };
enum { STATUS_FAILED = -1, STATUS_BAD_VERSION = 101 };

typedef struct Request {
    char bytes[MAX_REQUEST_SIZE];
    const char *parts[PART_COUNT];
} Request;

/* Returns NULL, or why the request is refused. A peer that falls silent cannot hold up the others for long.
 */
static const char *receive(int connection, Request *request) {
    if (!attach_peer_is_trusted(connection))
        return "Only the VM's own user and root may attach";
    struct timeval patience = {PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    char *start = request->bytes, *end = start, *limit = start + sizeof request->bytes;
    for (int part = 0; part < PART_COUNT; part++) {
        while (!memchr(start, '\0', (size_t)(end - start))) {
            if (end == limit)
                return "The request is longer than 16 kB";
            ssize_t count = TEMP_FAILURE_RETRY(read(connection, end, (size_t)(limit - end)));
            if (count <= 0)
                return "The request is incomplete";
            end += count;
        }
        request->parts[part] = start;
        start += strlen(start) + 1;
    }
    return NULL;
}

static void send_all(int connection, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = TEMP_FAILURE_RETRY(send(connection, bytes, length, MSG_NOSIGNAL));
        if (count < 0)
            return;
        bytes += count;
        length -= (size_t)count;
    }
}

static int perform(Thread *thread, const Request *request, FILE *out) {
    if (!text_is(request->parts[VERSION], "1"))
        return STATUS_BAD_VERSION;
    operation_perform(thread, request->parts[OPERATION], request->parts + FIRST_ARGUMENT, out);
    if (!thread->exception)
        return 0;
    SCOPED_TEXT failure = describe_throwable(exception_take(thread));
    fprintf(out, "%s\n", failure);
    return STATUS_FAILED;
}

void connection_serve(Thread *thread, int connection) {
    Request request;
    thread_enter_safe(thread);
    const char *refusal = receive(connection, &request);
    thread_leave_safe(thread);

    SCOPED_TEXT output;
    size_t length;
    FILE *out = checked_memstream(&output, &length);
    if (refusal)
        fprintf(out, "%s\n", refusal);
    SCOPED_TEXT status_line = format_text("%d\n", refusal ? STATUS_FAILED : perform(thread, &request, out));
    fclose(out);

    thread_enter_safe(thread);
    send_all(connection, status_line, strlen(status_line));
    send_all(connection, output, length);
    thread_leave_safe(thread);
}

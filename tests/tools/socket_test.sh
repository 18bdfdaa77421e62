#!/bin/bash
# The attach socket refuses what it should, and goes on serving.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

# send USER PART...: prints the answer to a request.
send() {
    python3 - "$socket" "$@" << 'END'
import contextlib, os, socket, sys
os.seteuid(int(sys.argv[2]))
connection = socket.socket(socket.AF_UNIX)
connection.connect(sys.argv[1])
with contextlib.suppress(BrokenPipeError):
    connection.sendall("".join(part + "\0" for part in sys.argv[3:]).encode())
    connection.shutdown(socket.SHUT_WR)
with contextlib.suppress(ConnectionResetError):  # The VM has not read all of a request that it refused.
    while chunk := connection.recv(1 << 16):
        print(chunk.decode(), end="")
END
}

start_idler -XX:+StartAttachListener
expect 0 "101" send "$EUID" 2 jcmd VM.version "" ""
expect 0 "The request is incomplete" send "$EUID" 1 jcmd
expect 0 "Unknown operation 'nothing'" send "$EUID" 1 nothing "" "" ""
expect 0 "longer than 16 kB" send "$EUID" 1 jcmd "$(printf '%20000s' x)" "" ""
if ((EUID == 0)); then
    chmod 666 "$socket"
    expect 0 "Only the VM's own user and root may attach" send 65534 1 jcmd VM.version "" ""
fi
expect 0 $'0\nLungo 64-Bit' send "$EUID" 1 jcmd VM.version "" ""
stop_idler

start_idler -XX:+DisableAttachMechanism -XX:+StartAttachListener
touch ".attach_pid$pid"
kill -QUIT "$pid"
eventually grep --quiet "Full thread dump" vm.log
[ ! -e "$socket" ] || fail "there is a socket although attaching is off"
eventually test -s "$counters"
expect 1 "does not support the attach mechanism" stock jcmd "$pid" VM.version
stop_idler

start_idler -Xrs
expect 0 $'0\nLungo 64-Bit' send "$EUID" 1 jcmd VM.version "" ""
stop_idler

#!/bin/bash
# The stock tools, and our own, attach to a running VM.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

start_idler -client
[ ! -e "$socket" ] || fail "the socket is there before any tool asked for it"
expect 0 "at Idler.main(Idler.java:" stock jstack "$pid"
[ "$(stat --format=%a "$socket")" = 600 ] || fail "others may use the socket"
! grep "Full thread dump" vm.log || fail "the tool's signal brought a thread dump"
kill -QUIT "$pid"
eventually grep --quiet "at Idler.main" vm.log

expect 0 "" stock jinfo -flag +PrintConcurrentLocks "$pid"
expect 0 "-XX:+PrintConcurrentLocks" stock jinfo -flag PrintConcurrentLocks "$pid"
expect 1 "Lungo has no flight recorder" stock jcmd "$pid" JFR.start name=all
expect 0 "file created" stock jmap "-histo:live,file=$scratch/histogram" "$pid"
grep --quiet java.lang.String histogram || fail "the histogram has no strings"

# A cleaner of /tmp may remove the socket.
rm "$socket"
expect 0 "java_command: Idler an argument" "$built_home/bin/jcmd" "$pid" VM.command_line
stop_idler

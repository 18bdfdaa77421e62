#!/bin/bash
# The commands of OnOutOfMemoryError can attach to the VM, and ExitOnOutOfMemoryError finishes the VM's files.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

start_vm "Executing" -client -Xmx16m -XX:+ExitOnOutOfMemoryError -XX:Profile=profile.html \
    "-XX:OnOutOfMemoryError='$stock_jdk/bin/jstack' %p > threads" -cp "$build/tests/launcher/classes" Hoard
await_exit 3
expect 0 "at Hoard.main" cat threads
expect 0 "</html>" cat profile.html

# A second thread's error does not end the program while the commands run.
start_vm "Executing" -client -Xmx16m -XX:+ExitOnOutOfMemoryError \
    "-XX:OnOutOfMemoryError=touch acting; '$stock_jdk/bin/jstack' %p" -cp "$build/tests/launcher/classes" HoardInTurn
await_exit 3
! grep caught vm.log || fail "the second thread went on"

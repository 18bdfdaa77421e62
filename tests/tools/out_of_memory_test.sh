#!/bin/bash
# The commands of OnOutOfMemoryError can attach to the VM, and ExitOnOutOfMemoryError finishes the VM's files.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

start_vm "Executing" -client -Xmx16m -XX:+ExitOnOutOfMemoryError -XX:Profile=profile.html \
    "-XX:OnOutOfMemoryError='$stock_jdk/bin/jstack' %p > threads" -cp "$build/tests/launcher/classes" Hoard
await_exit 3
expect 0 "at Hoard.main" cat threads
expect 0 "</html>" cat profile.html

#!/bin/bash
# The heap dumps that flags ask for.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

hoard() { "$built_home/bin/java" -Xmx16m -cp "$build/tests/launcher/classes" "$@" Hoard; }
on_error=-XX:+HeapDumpOnOutOfMemoryError

# Only the first error brings a dump, which is whole before the command runs and the VM exits.
expect 3 "Heap dump file created" hoard $on_error -XX:HeapDumpPath=first -XX:+ExitOnOutOfMemoryError \
    '-XX:OnOutOfMemoryError=cp first copy'
cmp first copy
mkdir folder
expect 0 "Dumping heap to folder/java_pid" hoard $on_error -XX:HeapDumpPath=folder -XX:HeapDumpGzipLevel=1
dumps=(folder/*)
[[ ${dumps[*]} =~ ^folder/java_pid[0-9]+\.hprof\.gz$ ]] || fail "the folder has ${dumps[*]}"
gzip --test "${dumps[0]}"

# A dump that fails changes nothing else.
expect 0 "Unable to create first: File exists"$'\n'caught hoard $on_error -XX:HeapDumpPath=first
cmp first copy
with_little_room() { (ulimit -f 8 && "$@"); }
for level in 0 1; do
    expect 0 "Unable to write cut: File too large"$'\n'caught with_little_room hoard $on_error -XX:HeapDumpPath=cut \
        -XX:HeapDumpGzipLevel=$level
    [ ! -e cut ] || fail "a partial dump was left"
done

expect 0 "Dumping heap to full.1 " hoard -XX:+HeapDumpBeforeFullGC -XX:+HeapDumpAfterFullGC -XX:HeapDumpPath=full
expect 1 "HeapDumpGzipLevel=10" hoard -XX:HeapDumpGzipLevel=10

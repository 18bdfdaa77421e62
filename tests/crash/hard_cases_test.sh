#!/bin/bash
# A crash is reported in bad circumstances too, and in the place that the flags ask for.
# shellcheck source=tests/crash/common.sh
source "$(dirname "$0")/common.sh"

crashes SEGV -client Faults recursion
has report 'native stack has probably overflowed' '^C .* recurse\+' '^j  Faults.main '
crashes SEGV -client Faults threads
has report 'not attached to the VM' '^C .* store_nowhere\+'
crashes SEGV -client Faults damage
has report '^\[cut short: Segmentation fault\]$' '^Heap:$'

echo old > "my report"
chmod 644 "my report"
expect 139 "# my report" "${java[@]}" -client "-XX:ErrorFile=my report" '-XX:OnError=cp "my report" copy' \
    '-XX:OnError=echo %p > pid' Faults store
expect 0 600 stat --format %a "my report"
has copy "^#  SIGSEGV .* pid=$(cat pid)," '^END.$'
expect 139 "# named." "${java[@]}" -client -XX:ErrorFile=named.%p Faults store
has named.[0-9]* '^END.$'
echo "an earlier line" > log
chmod 644 log
ln --symbolic log link
expect 139 "# link" "${java[@]}" -client -XX:ErrorFile=link Faults store
has log '^an earlier line$' '^END.$'
expect 0 644 stat --format %a log
to_log() { "$@" 2> log; }
expect 139 "" to_log "${java[@]}" -client -XX:ErrorFile=/dev/stderr Faults store
has log '^Current thread:$' '^END.$'
crashes SEGV -client -XX:ErrorFile=no/such/folder Faults store
expect 139 "j  Faults.main " "${java[@]}" -client -XX:+ErrorFileToStderr Faults store
[ -z "$(find . -name 'hs_err*')" ] || fail "a file was written too"
[ ! -e "/tmp/hsperfdata_$(id --user --name)/$(cat pid)" ] || fail "the counters of a crashed VM were left behind"

#!/bin/bash
# jps and jstat, the stock ones and our own, read a VM's counters.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

has_two_full_collections() {
    output=$(stock jstat -gcutil "$pid")
    [ "$(column FGC)" = 2 ]
}

# The next VM removes the file of one that was killed.
start_idler
eventually test -s "$counters"
stale=$counters
kill -KILL "$pid"
wait "$pid" 2> /dev/null || true

start_idler -Dprobe=1
eventually test -s "$counters"
[ ! -e "$stale" ] || fail "$stale is still there"
[ "$(stat --format=%a "$counters")" = 600 ] || fail "others may read the counters"
expect 0 "$pid Idler an argument -Dprobe=1" stock jps -lmv
eventually has_two_full_collections
[ "$(column S0)" = - ] || fail "a figure for a survivor space, which Lungo does not have: $output"
expect 0 "Loaded" "$built_home/bin/jstat" -class "$pid"
(($(column Loaded) > 300)) || fail "too few classes: $output"

# The VM does not map the file, so it survives what a mapping would not.
truncate --size=0 "$counters"
eventually test -s "$counters"
stop_idler

start_idler -XX:-UsePerfData
! grep "Lungo Counters" /proc/"$pid"/task/*/comm || fail "the counters are shared although they are off"
stop_idler

#!/bin/bash
# Sourced by the tests of the JDK's tools. A tool is only ever given $pid, the id of
# the VM that the test started.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

pid=
trap '[ -z "$pid" ] || kill -- "-$pid"; rm -rf "$scratch"' EXIT

# eventually COMMAND...: the command succeeds within a minute.
eventually() {
    local end=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < end)) || fail "not within a minute: $*; the VM printed: $(cat vm.log)"
        sleep 0.02
    done
}

# start_vm TEXT ARGUMENT...: starts Lungo in a process group of its own, and waits until it prints TEXT to vm.log.
start_vm() {
    local text=$1
    shift
    rm -f input
    mkfifo input
    : > vm.log
    setsid "$built_home/bin/java" "$@" < input >> vm.log 2>&1 &
    pid=$!
    exec {input}> input
    socket=/tmp/.java_pid$pid
    counters=/tmp/hsperfdata_$(id --user --name)/$pid
    eventually grep --quiet --fixed-strings "$text" vm.log
}

# start_idler OPTION...
start_idler() {
    start_vm "ALL CHECKS PASSED" "$@" -cp "$build/tests/java" Idler "an argument"
}

# await_exit STATUS: the VM ends with that status, and leaves no file in /tmp.
await_exit() {
    local status=0
    wait "$pid" || status=$?
    pid=
    ((status == $1)) || fail "the VM ended with $status: $(cat vm.log)"
    [[ ! -e $socket && ! -e $counters ]] || fail "the VM left $socket or $counters behind"
}

stop_idler() {
    exec {input}>&-
    await_exit 0
}

# stock TOOL ARGUMENT...
stock() {
    "$stock_jdk/bin/$1" "${@:2}"
}

# column NAME: the figure under that heading in what jstat left in $output.
column() {
    awk -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i } END { print $at }' <<< "$output"
}

#!/bin/bash
# Sourced by the tests of lungo-opt, with the arguments and helpers of the package tests.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

java=$build/jdk17/bin/java
opt=$build/jdk17/bin/lungo-opt

# record FOLDER PROGRAM [OPTION...]: runs a program of tests/java, and records the compiles of its own methods.
record() {
    local folder=$1 program=$2
    shift 2
    expect 0 "ALL CHECKS PASSED" "$java" -Xbatch -XX:-TieredCompilation -XX:CompileOnly="$program" \
        -XX:RecordCompiles="$folder" "$@" -cp "$build/tests/java" "$program"
}

# expect_all_replayed FOLDER LOG: each peak compile that made code, by the compile log, has a recording that
# gives the same LLVM IR. Others have none to compare with: they were refused, or the VM exited first.
expect_all_replayed() {
    local folder=$1 log=$2 compiles made recordings identical unfinished
    compiles=$(grep '"event": *"compile"' "$log" | grep '"tier": *"peak"') || fail "there was no peak compile"
    made=$(grep -vc '"outcome": *"refused"' <<< "$compiles")
    recordings=$(find "$folder" -name '*.compile' | wc -l)
    find "$folder" -name '*.compile' -print0 | xargs -0 -n 1 -P "$(nproc)" "$opt" --check >> "$log.checks" 2>&1 || true
    identical=$(grep -cx identical "$log.checks") || true
    unfinished=$(grep -c 'nothing to compare with' "$log.checks") || true
    echo "$(wc -l <<< "$compiles") peak compiles ended, and $made made code"
    echo "$recordings recordings: $identical identical, $unfinished with no LLVM IR"
    ((identical >= made && identical + unfinished == recordings)) || fail "$(grep -vx identical "$log.checks")"
}

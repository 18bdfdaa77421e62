#!/bin/bash
# Sourced by the tests of the archives of classes and objects, which are kept in ./cache.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

java=$built_home/bin/java
cached=("$java" -XX:CodeCacheDir=cache '-Xlog:cds*')
# shellcheck disable=SC2034 # The tests use it.
hello=(-cp "$build/hello.jar" Hello)

without_log() {
    grep -vF '][cds' <<< "$output"
}

compile_report() {
    "$stock_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d classes \
        --add-exports java.base/jdk.internal.misc=ALL-UNNAMED "$checkout/tests/archive/ModuleReport.java"
}

# expect_same_report TEXT OPTION...: the log has TEXT, and the program sees what it sees with no archive.
expect_same_report() {
    local text=$1
    shift
    "$java" -client -XX:CodeCacheDir=none "$@" -cp classes ModuleReport > plain.txt 2>&1 || fail "$(cat plain.txt)"
    expect 0 "$text" "${cached[@]}" -client "$@" -cp classes ModuleReport
    diff plain.txt <(without_log) || fail "the report differs with: $*"
}

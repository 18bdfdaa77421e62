#!/bin/bash
# Sourced by the tests of the compile log, the pages and the method filter.
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
# shellcheck source=tests/package/common.sh
source "$here/../package/common.sh"

"$stock_jdk/bin/javac" -d . "$here/Inspected.java"
java=("$build/jdk17/bin/java" -Xbatch -XX:CompileThreshold=1000 -XX:+VerifyIR)

# run_inspected OPTION...
run_inspected() {
    expect 0 finished "${java[@]}" -XX:CompileOnly='Inspected,!::main,!::runUnder' "$@" Inspected
}

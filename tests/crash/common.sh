#!/bin/bash
# Sourced by the tests of crashes.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

ulimit -S -c 0
java=("$built_home/bin/java" -cp "$build/tests/java" "-Djava.library.path=$build/tests/native"
    --enable-native-access=ALL-UNNAMED)
# Only the test's own methods are compiled, and each as soon as it is warm.
# shellcheck disable=SC2034 # The tests use it.
compiled=(-Xbatch -XX:-TieredCompilation -XX:CompileThreshold=200 -XX:CompileOnly=Faults::)

# has FILE PATTERN...: the file has a line that matches each extended regular expression.
has() {
    local file=$1 pattern
    shift
    for pattern in "$@"; do
        grep --quiet --extended-regexp --regexp "$pattern" "$file" || fail "nothing matches '$pattern' in: $(cat "$file")"
    done
}

# crashes SIGNAL ARGUMENT...: the VM dies by that signal, and leaves one whole report, which becomes ./report.
crashes() {
    local signal=$1
    shift
    expect $((128 + $(kill -l "$signal"))) "saved as:"$'\n'"# $PWD/hs_err_pid" "${java[@]}" "$@"
    mv hs_err_pid*.log report
    [[ $(grep --count "A fatal error has been detected" report) == 1 && $(tail -n 1 report) == END. ]] ||
        fail "that is not one whole report: $(cat report)"
}

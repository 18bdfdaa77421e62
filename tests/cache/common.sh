#!/bin/bash
# Sourced by the code cache's tests. The cache is lungo/ in the scratch folder, whose name has a space.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

export XDG_CACHE_HOME=$scratch
programs=$build/tests/cache
# With one tier, even the shortest methods get peak code of their own.
java=("$built_home/bin/java" -Xbatch -XX:CompileThreshold=200 -XX:-TieredCompilation -XX:+PrintCompilation)

# run RESULT ARGUMENT...: the program prints "result RESULT".
run() {
    expect 0 "" "${java[@]}" "${@:2}"
    grep -qxF "result $1" <<< "$output" || fail "${*:2}: wanted the result $1, got: $output"
}

is_cached() {
    grep -F -- " $1" <<< "$output" | grep -w cached > /dev/null
}

# These two are about a method, as CLASS::NAME, in the last run.
expect_cached() {
    is_cached "$1" || fail "line ${BASH_LINENO[0]}: $1 did not come from the cache: $output"
}

expect_compiled() {
    ! is_cached "$1" || fail "line ${BASH_LINENO[0]}: $1 came from the cache: $output"
    [[ $output == *" 4 $1"* ]] || fail "line ${BASH_LINENO[0]}: $1 was not compiled: $output"
}

# run_sum HOW [OPTION...]: runs the simplest program, whose hot method is then "cached" or "compiled".
run_sum() {
    run 332833500 "${@:2}" -cp "$programs" Sum
    "expect_$1" Sum::square
}

# make_agent CLASS: makes agent.jar, and puts the edition of the programs with another callee in edited/.
make_agent() {
    "$checkout/tests/cache/edit.py" callee "$programs" edited.jar
    python3 -m zipfile --extract edited.jar edited
    mkdir META-INF
    printf 'Premain-Class: %s\nCan-Redefine-Classes: true\n' "$1" > META-INF/MANIFEST.MF
    python3 -m zipfile --create agent.jar META-INF
}

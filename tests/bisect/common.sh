#!/bin/bash
# Sourced by the tests of bisection. Their java compiles only the methods of Mixer, to be quick.
# shellcheck source=tests/plugins/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../plugins/common.sh"

home=$build/jdk17
"$home/bin/javac" -J-client -d . "$checkout/tests/bisect/Mixer.java"
# shellcheck disable=SC2034 # The tests use it.
java=("$home/bin/java" -XX:CompileOnly=Mixer)

# expect_findings STATUS LINES ARGUMENT...: the lines that name a method or a pass are exactly these.
expect_findings() {
    local status=$1 lines=$2
    shift 2
    expect "$status" "" "$home/bin/lungo-bisect" "$@"
    [[ $(grep -E '^(Method|Pass):' <<< "$output") == "$lines" ]] || fail "wanted the findings '$lines' in: $output"
}

expect_also() {
    [[ $output == *"$1"* ]] || fail "there is no '$1' in: $output"
}

#!/bin/bash
# Code is right, and no compile is refused, for a plain x86-64, where rounding and fma are calls.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

for program in MathIntrinsics FailingPredicates; do
    expect 0 "ALL CHECKS PASSED" "$build/jdk17/bin/java" -cp "$build/tests/java" -Xbatch -XX:CompileThreshold=200 \
        -XX:LLVMCPU=x86-64 -XX:CompileOnly=$program -XX:+PrintCompilation $program
    [[ $output == *" 4 $program::"* ]] || fail "there is no peak code: $output"
    if grep SKIPPED <<< "$output"; then
        fail "a compile was refused"
    fi
done

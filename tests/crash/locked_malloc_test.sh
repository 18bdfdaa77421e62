#!/bin/bash
# A thread that crashes while it holds malloc's lock gets its report, less the one section that waits for that lock.
# shellcheck source=tests/crash/common.sh
source "$(dirname "$0")/common.sh"

# The copy of so long a value cannot come from the thread's cache of blocks.
crashes ABRT -client "-XX:CompileOnly=$(printf %5000s long)" Faults overrun
has report '^C .* Java_Faults_crash\+' '^j  Faults.main ' '^Limits:$'
expect 0 "[cut short: it took too long]" grep "cut short" report
[[ $output != *$'\n'* ]] || fail "several sections were cut short: $(cat report)"

#!/bin/bash
# The VM shares the signals of faults with handlers that come before it and after it.
# shellcheck source=tests/crash/common.sh
source "$(dirname "$0")/common.sh"

FAULTS_HANDLE_EARLY=1 expect 0 "ALL CHECKS PASSED" \
    env "LD_LIBRARY_PATH=$build/tests/native" LD_PRELOAD=libfaults.so "${java[@]}" -client Faults early

crashes SEGV -client Faults chaining-crash
has report '^# C .* store_nowhere\+'

# A library that does not chain back takes the VM's faults, unless libjsig.so keeps it from that.
expect 1 "CHECK FAILED" "${java[@]}" -client Faults replacing
expect_one_line 0 "ALL CHECKS PASSED" env "LD_PRELOAD=$stock_jdk/lib/libjsig.so" "${java[@]}" -client Faults replacing

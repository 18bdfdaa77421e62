#!/bin/bash
# lungo-bisect finds a method whose compile crashes the VM, and blames no pass that is innocent.
# shellcheck source=tests/bisect/common.sh
source "$(dirname "$0")/common.sh"

expect_findings 0 'Method: Mixer::scale(I)I' --expect-status 0 -- "${java[@]}" -XX:InjectLLVMError=vm:Mixer::scale Mixer
expect_also "Quick code alone is wrong."
expect_also "The fault is in no optional pass"
! compgen -G 'hs_err*' || fail "crash reports were left behind"

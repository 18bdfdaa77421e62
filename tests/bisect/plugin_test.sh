#!/bin/bash
# lungo-bisect finds the method and the pass of a fault that a plugin plants.
# shellcheck source=tests/bisect/common.sh
source "$(dirname "$0")/common.sh"

build_plugin "$checkout/tests/bisect/planted_fault.c" planted.so
expect_findings 0 $'Method: Mixer::mix(I)I\nPass: signed_shifts' -- \
    "${java[@]}" -XX:PassPlugin=./planted.so -XX:SkipPasses=no_overflow Mixer
expect_also "With -XX:SkipPasses=no_overflow,signed_shifts and all methods compiled, the result is right."

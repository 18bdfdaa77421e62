#!/bin/bash
# A second run installs cached code, also where that depends on lambdas, concatenation and VarHandles.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

for how in compiled cached; do
    run 251000 -XX:+TieredCompilation -cp "$programs" Generated
    for method in throughLambda throughConcatenation throughVarHandle; do
        "expect_$how" "Generated::$method"
    done
done

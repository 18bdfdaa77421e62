#!/bin/bash
# `cmake --install` gives a home that can be installed over and moved, and refuses a folder that is in other use.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_home home
install_home home
mv home moved
expect_complete_home moved

mkdir -p local/include
expect 1 "a home needs a folder of its own" install_home local
[ "$(ls local)" = include ] || fail "a refused installation left files behind"

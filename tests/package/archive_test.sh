#!/bin/bash
# The .tar.gz holds one folder, which is a home.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
mkdir unpacked
tar -C unpacked -xf packages/*.tar.gz
folders=(unpacked/*)
[ ${#folders[@]} -eq 1 ] || fail "the archive holds ${folders[*]}"
expect_complete_home "${folders[0]}"

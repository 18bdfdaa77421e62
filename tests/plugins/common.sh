#!/bin/bash
# Sourced by the tests that build pass plugins.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

# build_plugin SOURCE OUTPUT [COMPILER_OPTION...], with the built home's kit.
build_plugin() {
    PKG_CONFIG_PATH=$build/jdk17/lib/pkgconfig pkg-config --cflags --libs lungo > plugin.flags
    clang-22 -shared -Wall -Werror -o "$2" "${@:3}" "$1" @plugin.flags
}

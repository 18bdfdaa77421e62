#!/bin/bash
# The VM defines all that a later JDK's libraries import from it. Most would miss a symbol only when they first call it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

vm_symbols() {
    nm --dynamic "$@" | grep -oE '\b(JVM|jio)_\w+' | sort -u
}

vm_symbols --undefined-only "$stock_jdk"/lib/*.so > imported
missing=$(vm_symbols --defined-only "$built_home/lib/client/libjvm.so" | comm -23 imported -)
[ -z "$missing" ] || fail "the VM lacks $missing"

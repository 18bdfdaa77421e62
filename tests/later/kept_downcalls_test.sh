#!/bin/bash
# Kept code with a direct downcall has no address in it, and serves only calls of the same shape.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/../cache/common.sh"

call() {
    run "$1" "-Dfunction=$2" "${@:4}" --enable-preview --enable-native-access=ALL-UNNAMED \
        "-Djava.library.path=$build/tests/native" -cp "$build/tests/later$release" KeptDowncalls
    "expect_$3" KeptDowncalls::call
}

call 65 toupper compiled -XX:PrintIR=KeptDowncalls::call
[[ $output == *" call_c "* ]] || fail "the call is not direct: $output"
call 65 toupper compiled
call 65 toupper cached
call 97 tolower cached
call 97 tolower compiled -Dcritical=true

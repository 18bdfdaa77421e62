#!/bin/bash
# Without LLVM, the server VM warns once and interprets.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

expect_warning_and_interpreter() {
    expect_working_home home -Xbatch
    local warnings
    warnings=$(grep -c "warning: the compiler is not available.*$1" <<< "$output") || true
    [ "$warnings" -eq 1 ] || fail "wanted one warning that names $1, got: $output"
}

# The installed LLVM stays where it is; this home's back end asks for one that no system has.
install_home home
sed -i 's/libLLVM\.so/libNONE.so/' home/lib/server/liblungo-llvm.so
expect_warning_and_interpreter libNONE.so

# A build without LLVM leaves the back end out.
expect 0 "Lungo will only interpret" cmake -S "$checkout" -B configured -G Ninja "-DLUNGO_LLVM=$scratch/llvm"
expect 0 "lib/server/libjvm.so" ninja -C configured -t commands all
[[ $output != *liblungo-llvm.so* ]] || fail "the back end is still built"
rm home/lib/server/liblungo-llvm.so
expect_warning_and_interpreter liblungo-llvm.so

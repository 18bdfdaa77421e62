#!/bin/bash
# Sourced by the package tests. Each runs in a scratch folder, whose name has a space, with two arguments: the build
# folder and the stock JDK, whose release chooses the home.
set -euo pipefail
unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "${1:-$checkout/build}")
stock_jdk=${2:-/usr/lib/jvm/java-17-openjdk-amd64}
release=$(sed -nE 's/^JAVA_VERSION="([0-9]+).*/\1/p' "$stock_jdk/release")
# shellcheck disable=SC2034 # The tests use it.
built_home=$build/jdk$release
with_asm=--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
# shellcheck disable=SC2034 # The same.
((release < 25)) || with_asm=-Xbootclasspath/a:$build/tests/asm/java.base
export XDG_CACHE_HOME=$build/no-code-cache # See cmake/script_tests.cmake.

scratch=$(realpath "$(mktemp --directory --tmpdir 'lungo test.XXXXXX')")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with STATUS and prints TEXT. What it printed stays in $output.
expect() {
    local wanted_status=$1 text=$2 status=0
    shift 2
    output=$("$@" 2>&1) || status=$?
    [[ $status == "$wanted_status" && $output == *"$text"* ]] ||
        fail "$*: wanted exit code $wanted_status and '$text', got $status and: $output"
}

expect_one_line() {
    expect "$@"
    [[ $output != *$'\n'* ]] || fail "more than one line: $output"
}

install_home() {
    cmake --install "$build" --prefix "$1" > /dev/null
}

# expect_working_home HOME [JAVA_OPTION...]
expect_working_home() {
    local home=$1
    shift
    [ -d classes ] || "$stock_jdk/bin/javac" -d classes "$checkout/tests/package/HomeCheck.java"
    expect 0 "the home works" "$home/bin/java" "$@" -cp classes HomeCheck "$home"
}

# The home has both VMs, the tools and the compiler, and refers to no file of the checkout or the build.
expect_complete_home() {
    local home=$1
    expect_working_home "$home" -client
    expect_working_home "$home" -Xbatch -XX:+PrintCompilation
    [[ $output == *"HomeCheck::sumOfSquares"* ]] || fail "the hot method was not compiled: $output"
    expect 0 "Lungo" "$home/bin/jar" -J-showversion --version

    expect 0 "ret void" "$home/bin/lungo-opt" --print=llvm - <<< $'graph @empty\nentry:\nreturn'

    expect 0 " exit_stub" nm "$home/lib/server/libjvm.so" # For crash reports.
    [ -f "$home/lib/lungo-gdb.py" ] || fail "the script for gdb is missing"
    for file in pkgconfig/lungo.pc plugin-kit/{liblungo-ir.a,include/compiler/plugins/plugin.h}; do
        [ -f "$home/lib/$file" ] || fail "$file is missing, which plugins need"
    done

    local references
    references=$(find "$home" -type l -printf '%l\n' && readelf --dynamic --wide "$home"/bin/{java,lungo-opt} "$home"/lib/*/lib*.so)
    if grep -v '^File: ' <<< "$references" | grep -F -e "$checkout" -e "$build"; then
        fail "the home refers to the checkout"
    fi
}

# copy_jdk FOLDER: a JDK that a test may change. It has no HotSpot and no launchers.
copy_jdk() {
    mkdir "$1"
    tar -C "$stock_jdk" --exclude=lib/server --create conf lib release | tar -C "$1" --extract
}

set_jdk_version() {
    sed -i -E "s/^(JAVA_(RUNTIME_)?VERSION)=.*/\1=\"$2\"/" "$1/release"
}

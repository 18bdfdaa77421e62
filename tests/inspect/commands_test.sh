#!/bin/bash
# -XX:CompileCommand and its file: each command that acts, in each spelling, and lines that make no sense.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

"$stock_jdk/bin/javac" -d . "$here/Commanded.java"
run() { expect 0 100000 "${java[@]}" -XX:CompileOnly=Commanded -XX:CompileLog=log "$@" Commanded; }
logs() { grep -q "$1" log || fail "the log lacks $1: $(cat log)"; }
lacks() { ! grep -q "$1" log || fail "the log has $1"; }

run -XX:CompileCommand=quiet '-XX:CompileCommand=dontinline,Commanded::small(I)I'
logs '"Commanded::small","descriptor":"(I)I".*"outcome":"called"'
lacks '"Commanded::small","descriptor":"(J)J".*"outcome":"called"'
[[ $output != *CompileCommand* ]] || fail "it is not quiet: $output"
run -XX:CompileCommand=blackhole,some.Other::method
[[ $output == "CompileCommand: blackhole some/Other.method bool blackhole = true"* ]] || fail "not confirmed: $output"

for pattern in 'Commanded::step' 'Commanded.step' 'Commanded step' 'Comm*,*ep' '*.step'; do
    run "-XX:CompileCommand=exclude,$pattern"
    lacks '"method":"Commanded::step"'
    logs '"method":"Commanded::small"'
done

run -XX:CompileCommand=compileonly,Commanded::step
logs '"method":"Commanded::step"'
lacks '"method":"Commanded::small"'
logs '"Commanded::small".*"outcome":"inlined"'

run '-XX:CompileCommand=exclude,Commanded::main([Ljava.lang.String;)V'
lacks '"method":"Commanded::main"'

printf 'exclude %01000000d::step' 0 > long
run -Xss200k -XX:CompileCommandFile=long

printf '\xef\xbb\xbfblackhole Commanded::swallow\r\n\r\n# exclude *::*\r\nblackhole Commanded::notEmpty # No effect.' > 'my commands'
run '-XX:CompileCommandFile=my commands' -XX:PrintIR=Commanded::step
[[ $output == *new_array*consume*consume* ]] || fail "the arguments are not kept: $output"

run -XX:CompileCommand=exclude,step -XX:CompileCommandFile=missing
[[ $output == *"'step' does not name"* && $output == *"missing: No such file"* ]] || fail "wanted warnings: $output"

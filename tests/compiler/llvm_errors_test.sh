#!/bin/bash
# An error inside LLVM costs one method its code, and later compiles work.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java=("$build/jdk17/bin/java" -cp "$build/tests/java" -Xbatch -XX:+PrintCompilation)
for error in "fatal:unsupported GC" abort:Aborted "fault:Segmentation fault" "stack:its stack is full" memory:Aborted \
    "link:Segmentation fault"; do
    expect 0 "ALL CHECKS PASSED" "${java[@]}" -XX:CompileOnly=HotInTurn::step "-XX:InjectLLVMError=${error%:*}:::stepOne" HotInTurn
    for text in "HotInTurn::stepOne, which goes without "{quick,peak}" code: ${error#*:}" " "{3,4}" HotInTurn::stepTwo ("; do
        [[ $output == *"$text"* ]] || fail "after the error '$error', there is no '$text' in: $output"
    done
done

expect 0 "ALL CHECKS PASSED" "${java[@]}" -Xcomp -XX:InjectLLVMError=fault: HotInTurn
[[ $output == *"quick tier is switched off"* ]] || fail "a tier that always fails stayed on: $output"
expect 1 "needs KIND:TEXT" "${java[@]}" -XX:InjectLLVMError=sometimes HotInTurn

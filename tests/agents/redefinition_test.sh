#!/bin/bash
# Runs the Java agent beside this script, from a jar whose path has a space, in each way that code can run.
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/package/common.sh
source "$here/../package/common.sh"
stock=$stock_jdk/bin

compile_with=$with_asm
((release < 25)) || compile_with=--class-path=${with_asm#*:}
"$stock/javac" -d . -source 17 -target 17 -nowarn "$compile_with" "$here/../java/Check.java" "$here/Redefining.java"
printf '%s\n' 'Premain-Class: Redefining' 'Can-Redefine-Classes: true' 'Can-Retransform-Classes: true' > manifest
"$stock/jar" --create --file agent.jar --manifest manifest ./*.class

for mode in -client -server '-Xbatch -XX:CompileThreshold=1000 -XX:CompileOnly=Redefining -XX:+VerifyIR -XX:CollectEvery=300'; do
    read -ra options <<< "$mode"
    "$built_home/bin/java" "${options[@]}" "$with_asm" "-javaagent:$scratch/agent.jar=a b=c" -cp /nowhere Redefining > log || fail "$(cat log)"
    grep 'ALL CHECKS PASSED' log
done

#!/bin/bash
# Runs the Java agent beside this script, from a jar whose path has a space, in each way that code can run.
set -euo pipefail
export XDG_CACHE_HOME=/dev/null # No VM reads or fills the user's code cache.
java=$1/jdk17/bin/java stock=$2/bin
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp --directory --tmpdir 'lungo agent.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

asm=--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
"$stock/javac" -d . "$asm" "$here/../java/Check.java" "$here/Redefining.java"
printf '%s\n' 'Premain-Class: Redefining' 'Can-Redefine-Classes: true' 'Can-Retransform-Classes: true' > manifest
"$stock/jar" --create --file agent.jar --manifest manifest ./*.class

for mode in -client -server '-Xbatch -XX:CompileThreshold=1000 -XX:CompileOnly=Redefining -XX:+VerifyIR -XX:CollectEvery=300'; do
    read -ra options <<< "$mode"
    "$java" "${options[@]}" "$asm" "-javaagent:$scratch/agent.jar=a b=c" -cp /nowhere Redefining | grep 'ALL CHECKS PASSED'
done

#!/bin/bash
# The stock JDK debugs a program on Lungo, through the JDK's JDWP agent, on the loopback interface.
set -euo pipefail
export XDG_CACHE_HOME=/dev/null # No VM reads or fills the user's code cache.
home=$1/jdk17 stock=$2/bin
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$stock/javac" -g -d . "$here/../java/Check.java" "$here/Debugged.java" "$here/Debugging.java"
compiled='-Xbatch -XX:CompileOnly=Debugged -XX:+VerifyIR'
for options in -client "$compiled -XX:+PrintCompilation" "$compiled -XX:TieredStopAtLevel=1 -XX:CollectEvery=20"; do
    timeout 20 "$stock/java" -cp . Debugging "$home" "$options -cp ." "$here/Debugged.java" | grep 'ALL CHECKS PASSED'
done

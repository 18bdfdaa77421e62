#!/bin/bash
# The stock JDK debugs a program on Lungo, through the JDK's JDWP agent, on the loopback interface.
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/package/common.sh
source "$here/../package/common.sh"
stock=$stock_jdk/bin

"$stock/javac" -g -d . "$here/../java/Check.java" "$here/Debugged.java" "$here/Debugging.java"
compiled='-Xbatch -XX:CompileOnly=Debugged -XX:+VerifyIR'
for options in -client "$compiled -XX:+PrintCompilation" "$compiled -XX:TieredStopAtLevel=1 -XX:CollectEvery=20"; do
    timeout 20 "$stock/java" -cp . Debugging "$built_home" "$options -cp ." "$here/Debugged.java" | grep 'ALL CHECKS PASSED'
done

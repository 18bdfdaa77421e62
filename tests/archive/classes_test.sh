#!/bin/bash
# Archived classes and their code are what a run would have made itself, and can be replaced like any other.
# shellcheck source=tests/archive/common.sh
source "$(dirname "$0")/common.sh"
mkdir empty patch

for vm in -server -client -Xint; do
    listing=("$vm" --module-path=empty -XX:PrintRegisterCode=java.util.zip. "${hello[@]}")
    expect 0 "Wrote the classes" "${cached[@]}" "${listing[@]}"
    expect 0 "Mapped the classes" "${cached[@]}" "${listing[@]}"
    [[ $output == *ZipFile* ]] || fail "no code was listed: $output"
    diff <(without_log) <("$java" -XX:CodeCacheDir=none "${listing[@]}") || fail "the code differs with $vm"
done

# The same options, so the same archive, but with a patched class that it holds.
"$stock_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d classes "$checkout/tests/archive/Retransforms.java"
"$stock_jdk/bin/jimage" extract --dir patch --include /java.base/java/lang/VersionProps.class "$stock_jdk/lib/modules"
sed -i 's/OpenJDK Runtime/Patched Runtime/' patch/java.base/java/lang/VersionProps.class
expect 0 "Patched Runtime" "${cached[@]}" --patch-module java.base=patch/java.base -showversion "${hello[@]}"
[[ $output == *"Mapped the classes"* ]] || fail "the archive was not used: $output"

printf '%s\n' 'Main-Class: Retransforms' 'Launcher-Agent-Class: Retransforms' 'Can-Retransform-Classes: true' > manifest
"$stock_jdk/bin/jar" --create --file agent.jar --manifest manifest -C classes .
expect 0 "Wrote the classes" "${cached[@]}" "${hello[@]}"
expect 0 "true false true" "${cached[@]}" -jar agent.jar
[[ $output == *"Mapped the classes"* ]] || fail "the archive was not used: $output"

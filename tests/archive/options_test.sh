#!/bin/bash
# Options that change how the module system starts get their own archive, or none.
# shellcheck source=tests/archive/common.sh
source "$(dirname "$0")/common.sh"
mkdir empty

expect 0 "Not used" "$java" -XX:CodeCacheDir=none -Xlog:cds+heap "${hello[@]}"
expect 0 "Wrote the layer" "${cached[@]}" "${hello[@]}"

for option in --module-path=empty --upgrade-module-path=empty --patch-module=java.sql=empty \
    -Xshare:off --limit-modules=java.base --show-module-resolution -Djdk.system.module.finder.disableFastPath \
    "-agentpath:$build/tests/native/libidle_agent.so"; do
    expect 0 "Not used" "${cached[@]}" "$option" "${hello[@]}"
done
expect 0 "Not used" "${cached[@]}" -esa --add-modules=java.sql "${hello[@]}"

for _ in first second; do
    expect 0 "Using incubator modules" "${cached[@]}" --add-modules=jdk.incubator.vector "${hello[@]}"
    expect 1 "Module absent not found" "${cached[@]}" --add-modules=absent "${hello[@]}"
    expect 0 "Unknown module: absent" "${cached[@]}" --add-opens=absent/a=ALL-UNNAMED "${hello[@]}"
    expect 0 "Hello from" "${cached[@]}" "-Xbootclasspath/a:$build/hello.jar" Hello
    expect 0 "javac $release" "$built_home/bin/javac" -J-XX:CodeCacheDir=cache -J-Xlog:cds+heap -version
done
[[ $output == *"Restored the layer"* ]] || fail "javac has no archive: $output"

if ((release >= 25)); then
    expect 1 IllegalCallerException "${cached[@]}" --illegal-native-access=deny -cp "$build/tests/launcher/classes" LoadsLibrary
    [[ $output == *"Restored the layer"* ]] || fail "--illegal-native-access has no archive: $output"
else
    expect 0 "Restored the layer" "${cached[@]}" -Djava.security.manager=allow "${hello[@]}"
fi
expect 0 "Restored the layer" "${cached[@]}" --list-modules
diff <(without_log) <("$java" -XX:CodeCacheDir=none --list-modules)

#!/bin/bash
# A recorded list of methods lets the same ones be compiled in another run, and no others.
# shellcheck source=tests/bisect/common.sh
source "$(dirname "$0")/common.sh"

expect 0 "" "${java[@]}" -Xbatch -XX:RecordMethodList=all Mixer
grep -E '^Mixer[$][$]Lambda[$][0-9]+::applyAsInt\(I\)I$' all > lambda || fail "no name without an address: $(< all)"

compiled_with() {
    expect 0 "" "${java[@]}" -Xbatch -XX:+PrintCompilation "-XX:CompileOnlyFile=$1" Mixer
    grep -oE '::\w+' <<< "$output" | sort | uniq -c | xargs
}
[[ $(compiled_with lambda) == "2 ::applyAsInt" ]] || fail "the lambda was not compiled alone, once in each tier"
printf '\xef\xbb\xbfMixer::mix(J)J\r\n\r\nMixer::scal' > overload
[[ $(compiled_with overload) == "2 ::mix" ]] || fail "one overload was not compiled alone"
echo Mixer::mix > overloads
[[ $(compiled_with overloads) == "4 ::mix" ]] || fail "a name without a descriptor missed an overload"

expect 1 "cannot read absent: No such file" "${java[@]}" -XX:CompileOnlyFile=absent Mixer

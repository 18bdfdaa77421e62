#!/bin/bash
# The profiles that -XX:Profile writes.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

java=("$built_home/bin/java" -cp "$build/tests/java" "-Djava.library.path=$build/tests/native" "$with_asm")

# samples PATTERN LEAST: the stacks that match have at least that many samples, each a millisecond of processor time.
samples() {
    local count
    count=$(grep --extended-regexp "$1" profile.txt | awk '{ sum += $NF } END { print sum + 0 }') || true
    ((count >= $2)) || fail "$count samples match '$1' in: $(cut --characters -600 profile.txt)"
}

expect 0 "ALL CHECKS PASSED" "${java[@]}" -Xbatch -XX:CompileOnly=ProfiledWork::mix -XX:ProfileInterval=1 \
    -XX:Profile=profile.txt ProfiledWork
! grep --invert-match --extended-regexp '^[^;]+(;[^;]+)* [0-9]+$' profile.txt || fail "a line is not a stack"
[ -z "$(sed 's/ [0-9]*$//' profile.txt | sort | uniq --repeated)" ] || fail "a stack has two lines"
iconv --from-code UTF-8 --to-code UTF-16 profile.txt > /dev/null
samples 'ProfiledWork.compute_\[0\];.*;ProfiledWork.mixAll_\[j\];ProfiledWork.mix_\[i\] [0-9]+$' 50
samples '^ProfiledWork.main_\[0\];ProfiledWork.compress_\[0\];.*;java.util.zip.Deflater.deflateBytesBytes;[^;]+$' 50
samples ';a<.pre><img src=x onerror=alert\(1\)>&amp.one\\u000atwo 5\\u000d\\u0000".😀\\ud800_\[0\];' 50
samples '^\[older frames\];ProfiledWork.descend' 50
samples '^Lungo Pause;' 20
samples '^Lungo (Quick|Peak);libLLVM' 1
asleep=$(awk '/Thread.sleep/ { sum += $NF } END { print sum + 0 }' profile.txt)
((asleep < 50)) || fail "a thread that sleeps has $asleep samples"

expect 0 "ALL CHECKS PASSED" "${java[@]}" -client "-XX:Profile=a profile %p.html" ProfiledWork
expect 0 'a&#60;.pre&#62;&#60;img src=x onerror=alert(1)&#62;&#38;amp.one\u000atwo' cat "a profile "[0-9]*.html
[[ $output != *"<img"* && $output == *"</html>" ]] || fail "the page is broken"

expect 1 'Cannot write the profile "no/folder": No such file' "${java[@]}" -XX:Profile=no/folder ProfiledWork
expect 1 "ProfileInterval must be from 1" "${java[@]}" -XX:Profile=file -XX:ProfileInterval=0 ProfiledWork

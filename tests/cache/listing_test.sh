#!/bin/bash
# The listing shows each program with its hits, and its methods; names stay on their lines.
# shellcheck source=tests/cache/common.sh
source "$(dirname "$0")/common.sh"

list() {
    expect 0 "$1" "$built_home/bin/java" "${@:2}"
}

list "Not read: No such file" -XX:+PrintCodeCacheDir
list "Code cache: none" -XX:+PrintCodeCacheDir -XX:CodeCacheDir=none
run_sum compiled
list "last run: 0 hits" -XX:+PrintCodeCacheDir
[[ $output == *" kB  Sum"$'\n'* && $output != *square* ]] || fail "the program is not listed, or its methods are: $output"
run_sum cached
list "square" -XX:+PrintCachedMethods
[[ $output =~ last\ run:\ [1-9] ]] || fail "there is no hit: $output"
list "Sum  (for another" -XX:+PrintCodeCacheDir -XX:LLVMCPU=x86-64

"$stock_jdk/bin/jar" --create --file $'odd\nname 1.2.jar' --main-class Sum -C "$programs" Sum.class
run 332833500 -jar $'odd\nname 1.2.jar' an-argument
list 'odd\u000aname 1.2.jar'$'\n' -XX:+PrintCodeCacheDir
mv odd*.jar $'odd\nname 1.10.3.jar'
run 332833500 -jar odd*.jar
expect_cached Sum::square
! grep -rq an-argument lungo || fail "an argument was stored"

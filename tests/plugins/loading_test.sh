#!/bin/bash
# A plugin's pass runs where it asks to, or where the flags put it. A file that will not do is refused.
# shellcheck source=tests/plugins/common.sh
source "$(dirname "$0")/common.sh"

source=$checkout/tests/plugins/add_one.c
"$stock_jdk/bin/javac" -d . "$checkout/tests/plugins/Answer.java"
java=("$build/jdk17/bin/java" -Xbatch -XX:+VerifyIR -XX:CompileOnly=Answer::answer -XX:+PrintPasses)
build_plugin "$source" one.so
build_plugin "$source" two.so '-DNAME="early"' '-DPLACE=.before = "escape", .keeps_restarts = true'

expect 0 "the answer is 42" "${java[@]}" Answer
expect 0 "the answer is 44" "${java[@]}" -XX:PassPlugin=one.so "-XX:PassPlugin=$PWD/two.so" Answer
[[ $output == *polls,early,escape,*strips,add_one,dead* ]] || fail "the passes are out of place: $output"
expect 0 "the answer is 45" "${java[@]}" -XX:PassPlugin=one.so -XX:Passes=add_one,add_one,simplify,add_one Answer
expect 0 "the answer is 42" "${java[@]}" -XX:PassPlugin=one.so -XX:SkipPasses=add_one Answer

refuses() {
    expect 1 "$1" "${java[@]}" "${@:2}" Answer
}

refuses "'escape' cannot follow 'add_one'" -XX:PassPlugin=one.so -XX:Passes=add_one,escape
refuses "'add_one' cannot follow 'barriers'" -XX:PassPlugin=one.so -XX:Passes=barriers,add_one
refuses "'add_one', but that name is taken" -XX:PassPlugin=one.so -XX:PassPlugin=one.so
refuses "missing.so: cannot open" -XX:PassPlugin=missing.so
refuses "Cannot load the pass plugin ./Answer.class" -XX:PassPlugin=Answer.class
refuses "is not a pass plugin" "-XX:PassPlugin=$stock_jdk/lib/libsyslookup.so"

build_plugin "$source" bad.so '-DNAME="a,b"'
refuses "a name of a-z, 0-9 and _" -XX:PassPlugin=bad.so
build_plugin "$source" bad.so '-DPLACE=.before = "nothing"'
refuses "'nothing', which is not in the peak pipeline" -XX:PassPlugin=bad.so

# The kit of a build in which a node has one more member.
mkdir other
cp -r "$checkout"/{compiler,vm} other
make_kit=(env -C other "$checkout/cmake/make-plugin-kit" include id.c clang-22 "$stock_jdk")
"${make_kit[@]}"
unchanged=$(< other/id.c)
sed -i 's/^struct IrNode {/& int added;/' other/compiler/ir/graph.h
"${make_kit[@]}"
[ "$(< other/id.c)" != "$unchanged" ] || fail "the kit's id ignores a changed header"
build_plugin "$source" bad.so -Iother/include
refuses "was built for another build of Lungo" -XX:PassPlugin=bad.so

if nm --dynamic --defined-only "$build/jdk17/lib/server/libjvm.so" one.so | grep -w -e ir_new_node -e fatal; then
    fail "the IR's names are exported, and could take the place of a native library's"
fi

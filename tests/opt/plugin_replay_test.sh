#!/bin/bash
# A replay can add a plugin's pass. It never loads a plugin on the word of a recording.
# shellcheck source=tests/plugins/common.sh
source "$(dirname "$0")/../plugins/common.sh"

java=("$build/jdk17/bin/java" -Xbatch -XX:CompileOnly=Answer::answer)
opt=$build/jdk17/bin/lungo-opt
"$stock_jdk/bin/javac" -d . "$checkout/tests/plugins/Answer.java"
build_plugin "$checkout/tests/plugins/add_one.c" one.so

expect 0 "the answer is 42" "${java[@]}" -XX:RecordCompiles=plain Answer
plain=$("$opt" plain/*)
[[ $plain != *" = add "* ]] || fail "the method adds already: $plain"
expect 0 " = add " "$opt" -XX:PassPlugin=one.so plain/*
expect 1 "the LLVM IR differs" "$opt" --check -XX:PassPlugin=one.so plain/*

# With a page, the LLVM IR has debug locations, which the replay must have too.
expect 0 "the answer is 43" "${java[@]}" -XX:RecordCompiles=plugged -XX:PassPlugin=one.so -XX:CompilePages=pages Answer
expect_one_line 1 "recorded with -XX:PassPlugin=one.so" "$opt" plugged/*
expect 0 identical "$opt" --check -XX:PassPlugin=one.so plugged/*
[[ $("$opt" -XX:PassPlugin= plugged/*) == "$plain" ]] || fail "the plugin could not be left out"

#!/bin/bash
# A recording brings its flags, and can be replayed with others, or by a builder that has changed.
# shellcheck source=tests/opt/common.sh
source "$(dirname "$0")/common.sh"

record 'my folder' Recorded -XX:Inspect=Recorded::area -XX:SkipPasses=escape -XX:LLVMCPU=x86-64
files=('my folder'/*)
[[ ${#files[@]} == 1 && ${files[0]} == *-Recorded.area.compile ]] || fail "the wrong files: ${files[*]}"
file=${files[0]}
[[ $(stat --format=%a "$file") == 600 ]] || fail "others may read the recording"

expect 0 identical "$opt" --check "$file"
expect 0 " = new " "$opt" "$file"
expect 0 "mul" "$opt" -XX:SkipPasses= "$file"
[[ $output != *" = new "* ]] || fail "escape analysis did not run: $output"
expect 1 "the LLVM IR differs" "$opt" --check -XX:SkipPasses= "$file"

expect 0 $'\tmulsd' "$opt" --print=asm "$file"
expect 0 "vmulsd" "$opt" --print=asm -XX:LLVMCPU=haswell "$file"
expect 0 "dmul" "$opt" --print=code "$file"
[[ $output == *DMUL* ]] || fail "there is no register code: $output"

"$opt" --passes= "$file" > built.ir
expect 0 "fmul double" "$opt" --print=llvm built.ir

expect 0 "" "$opt" -XX:CompilePages=pages -XX:CompileLog=log "$file"
grep -q dmul pages/*Recorded.area.html || fail "the page has no bytecode"
grep -q '"replayed"' log || fail "the log has no compile: $(< log)"

expect_one_line 1 "something that the recorded compile did not" "$build/tests/unspeculating-opt" "$file"

record crashed Recorded -XX:Inspect=Recorded::area -XX:InjectLLVMError=fault:area
expect_one_line 1 "nothing to compare with" "$opt" --check crashed/*
expect 0 "fmul double" "$opt" --print=llvm crashed/*

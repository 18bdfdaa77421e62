#!/bin/bash
# lungo-opt runs the passes that it is told to on IR text, prints each form, and refuses bad input.
# shellcheck source=tests/opt/common.sh
source "$(dirname "$0")/common.sh"

cat > 'my graph.ir' << 'END'
class @Point
field @Point.x type=int offset=12

graph @scaled ; a comment
entry:
    %p = argument ref class=@Point non_null
    %factor = argument long
    %x = load_field %p field=@Point.x
    %unused = xor %x, 77
    %wide = convert long %x
    %product = mul long %wide, %factor
    return %product
END

expect 0 "xor" "$opt" --passes= 'my graph.ir'
expect 0 "mul" "$opt" --passes=dead 'my graph.ir'
[[ $output != *xor* ]] || fail "the dead node is left: $output"
printed=$output
expect 0 "xor" "$opt" -XX:SkipPasses=dead,simplify 'my graph.ir'

[[ $("$opt" --passes= - <<< "$printed") == "$printed" ]] || fail "the output does not read back"
sed 's/$/\r/' 'my graph.ir' > crlf.ir
[[ $("$opt" --passes=dead crlf.ir) == "$printed" ]] || fail "a file with CRLF gives another graph"
sed '1s/^/\xef\xbb\xbf/' crlf.ir > marked.ir
[[ $("$opt" --passes=dead marked.ir) == "$printed" ]] || fail "a byte order mark gives another graph"

expect 0 "mul i64" "$opt" --print=llvm 'my graph.ir'
[[ $output == *"define i64 "*"(ptr %0, i32 %1, i64 %2)"* ]] || fail "the signature is wrong: $output"
expect 0 "imulq" "$opt" --print=asm -XX:LLVMCPU=x86-64 'my graph.ir'

expect_one_line 1 "missing.ir: cannot read it: No such file" "$opt" missing.ir
expect_one_line 1 "Is a directory" "$opt" .
expect_one_line 1 "needs a graph line" "$opt" /dev/null
expect_one_line 1 "neither IR text nor a recording" "$opt" "$opt"
expect_one_line 1 "over the limit" "$opt" /dev/zero
sed 's/xor/frobnicate/' crlf.ir > unknown.ir
expect_one_line 1 "unknown.ir: line 9:" "$opt" unknown.ir
expect_one_line 1 "no pass named 'nothing'" "$opt" --passes=nothing crlf.ir
expect_one_line 1 "need a recording" "$opt" --check crlf.ir
expect_one_line 2 "--print takes" "$opt" --print=poem crlf.ir
expect_one_line 2 "give one file" "$opt"
expect 2 "Unrecognized VM option" "$opt" -XX:Nonsense=1 crlf.ir
expect 0 "Usage: lungo-opt" "$opt" --help

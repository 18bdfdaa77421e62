#!/bin/bash
# -XX:CompilePages: which pages are written, and their data. ./browser checks what they show.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

run_inspected '-XX:CompilePages=some pages' '-XX:Inspect=::sum,::operands,<b>' -XX:CompileLog=log \
    -XX:InjectLLVMError=fatal:::operands
"$here/check.py" pages log

# Pages are private, also where they replace a link to a file that is not.
page=$(echo "some pages"/*-quick-Inspected.sum.html)
[[ $(stat -c %a "some pages" "$page") == $'700\n600' ]] || fail "others can read $page"
mkdir again
echo kept > other
ln -s ../other again/1-quick-Inspected.sum.html
run_inspected -XX:CompilePages=again -XX:Inspect=::sum
[[ $(stat -c %a again/1-quick-Inspected.sum.html) == 600 && $(< other) == kept ]] || fail "the link was followed"

expect 1 "cannot write to log: Not a directory" "${java[@]}" -XX:CompilePages=log Inspected

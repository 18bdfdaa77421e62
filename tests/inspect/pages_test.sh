#!/bin/bash
# -XX:CompilePages: which pages are written, and their data. ./browser checks what they show.
# shellcheck source=tests/inspect/common.sh
source "$(dirname "$0")/common.sh"

run_inspected '-XX:CompilePages=some pages' '-XX:Inspect=::sum,::operands,<b>' -XX:CompileLog=log \
    -XX:InjectLLVMError=fatal:::operands
"$here/check.py" pages log

expect 1 "cannot write to log: Not a directory" "${java[@]}" -XX:CompilePages=log Inspected

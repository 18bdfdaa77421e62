#!/bin/bash
# IR text and pages keep their decimal point in a locale that has a comma.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

"$stock_jdk/bin/javac" -d . "$checkout/tests/inspect/Halves.java"

# localedef fails over the categories that are missing, but writes this one.
printf '%s\n' '<code_set_name> ASCII' CHARMAP '<U002C> \x2c' 'END CHARMAP' > charmap
printf '%s\n' LC_NUMERIC 'decimal_point "<U002C>"' 'thousands_sep ""' 'grouping -1' 'END LC_NUMERIC' > numbers
localedef --quiet --force -f ./charmap -i ./numbers ./comma || true
with_comma=(env -u LC_ALL LANG=C LOCPATH="$PWD" LC_NUMERIC=comma)
expect 0 "1,5" "${with_comma[@]}" printf %.1f 1.5

expect 0 ", 1.5D" "${with_comma[@]}" "$build/jdk17/bin/java" -Xbatch -XX:{CompileOnly,PrintIR}=Halves::grow \
    -XX:CompilePages=pages Halves
expect 0 ", 1.5D" cat pages/1-quick-Halves.grow.html

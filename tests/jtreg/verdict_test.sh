#!/bin/bash
# Only the listed failures are excused.
verdict=$(realpath "$(dirname "$0")/verdict")
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

printf '%s\n' Good.java Known.java Mixed.java Stock.java Unmet.java > wanted
printf '%s\n' 'pass Good.java' 'fail Known.java' 'pass Mixed.java' 'fail Mixed.java' 'fail Stock.java' > results
printf '%s\n' 'pass Known.java' 'pass Mixed.java' 'fail Stock.java' > stock
judge() { "$verdict" wanted results stock failures; }

expect 1 "1 passed, 2 failed (2 not listed), 2 skipped" judge

printf '%s\n' '# Mixed.java' '' 'Known.java  # unlike Mixed.java' > failures
expect 1 $'known failure: Known.java\nFAILED: Mixed.java' judge

printf '%s\n' 'Mixed.java  # a cause' 'Good.java  # a cause' >> failures
expect 0 "listed as a failure, but passed: Good.java" judge

#!/bin/bash
# The unit tests of the search.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

PYTHONPATH=$checkout/tools/bisect python3 -B "$checkout/tests/bisect/search_test.py"

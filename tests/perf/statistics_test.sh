#!/bin/bash
# The unit tests of the statistics, the order of runs and the plot.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

PYTHONPATH=$checkout/perf python3 -B "$checkout/tests/perf/statistics_test.py"

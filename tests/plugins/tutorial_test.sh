#!/bin/bash
# The tutorial's own files and commands work in a home that was installed and then moved.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

install_home home
mv home moved
XDG_CACHE_HOME=$scratch/cache "$checkout/tests/plugins/run-tutorial" moved

#!/bin/bash
# The packages for a later JDK have its release in their names, and hold a home that runs on it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

cpack --config "$build/CPackConfig.cmake" -D "CPACK_LUNGO_JDK=$stock_jdk" -B packages
dpkg-deb --extract packages/lungo-"$release"_*.deb root
mkdir unpacked
tar -C unpacked -xf packages/lungo-"$release"-*.tar.gz
expect 1 "" grep openjdk-17 <(dpkg-deb --field packages/*.deb)
for home in "root/usr/lib/jvm/lungo-$release" unpacked/*; do
    expect 0 "openjdk $release" "$home/bin/java" --version
    expect_working_home "$home"
done

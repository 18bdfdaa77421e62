#!/bin/bash
# The .deb names what it needs, and holds a home and nothing that could change the default java. It is only unpacked.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
dpkg-deb --raw-extract packages/*.deb root

depends=$(dpkg-deb --field packages/*.deb Depends | sed -E 's/ \([^)]*\)//g; s/, /\n/g')
for package in openjdk-17-jre-headless libc6 libck0 libffi8 libgc1 libgmp10 libisal2 libllvm22 libnettle8 zlib1g; do
    grep -qFx "$package" <<< "$depends" || fail "$package is not among the dependencies: $depends"
done
expect 0 "Inst lungo" apt-get install --simulate --reinstall ./packages/*.deb

home=root/usr/lib/jvm/lungo-17
others=$(find root -path "$home" -prune -o ! -type d ! -name control ! -name md5sums -print)
[ -z "$others" ] || fail "files outside the home, or maintainer scripts: $others"
kilobytes=$(dpkg-deb --field packages/*.deb Installed-Size)
[ "$kilobytes" -lt "$(du -k "$stock_jdk/lib/modules" | cut -f1)" ] || fail "Installed-Size counts the JDK's files"
expect 1 "" grep -E '^(Provides|Replaces|Conflicts):' root/DEBIAN/control
expect_complete_home "$home"

#!/bin/bash
# A missing or unsupported JDK gets a one-line reason.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

copy_jdk jdk
install_home home
home/lib/link-jdk home jdk

for version in 1.8.0_412 11.0.2 22 26-ea; do
    set_jdk_version jdk $version
    expect_one_line 1 "$scratch/jdk/lib is of version $version, from Debian" home/bin/java -version
done
expect 1 "is of version 26-ea" "$checkout/scripts/build" --jdk jdk
expect 1 "LUNGO_JDK must be a JDK 17" cmake -S "$checkout" -B of-26 -G Ninja "-DLUNGO_JDK=$scratch/jdk"

echo "not a release file" > jdk/release
expect_one_line 1 "JAVA_VERSION cannot be read" home/bin/java -version

rm -r jdk
for command in java javac; do
    expect_one_line 1 "openjdk-17-jre-headless), 21 or 25, but $scratch/jdk/lib/libjava.so is missing" home/bin/$command -version
done
expect_one_line 1 "could not read JAVA_RUNTIME_VERSION" home/bin/java -fullversion
expect_one_line 1 "there is no JDK in $scratch/jdk" home/lib/link-jdk home jdk
expect 1 "there is no JDK in $scratch/jdk" cmake -S "$checkout" -B configured -G Ninja "-DLUNGO_JDK=$scratch/jdk"

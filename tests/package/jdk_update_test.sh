#!/bin/bash
# A home follows its JDK to a release with another version and other files, without being installed again.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# The old release lacks files that the new one brings.
copy_jdk jdk
set_jdk_version jdk 17.0.1
rm jdk/lib/{libnet.so,tzdb.dat}
install_home home
home/lib/link-jdk home jdk
expect 0 '"17.0.1"' home/bin/java -fullversion

rm -r jdk
copy_jdk jdk
set_jdk_version jdk 17.0.99
expect 0 '"17.0.99"' home/bin/java -fullversion
expect_working_home home

# A native library whose name no release has had so far.
cp jdk/lib/libsyslookup.so jdk/lib/libadded.so
cat > LoadAdded.java <<'JAVA'
public class LoadAdded {
    public static void main(String[] args) {
        System.loadLibrary("added");
        System.out.println("loaded");
    }
}
JAVA
"$stock_jdk/bin/javac" LoadAdded.java
expect 0 loaded home/bin/java -Djava.library.path=nowhere LoadAdded

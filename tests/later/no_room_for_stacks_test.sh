#!/bin/bash
# A virtual thread for whose stack there is no address space is reported.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

cat > Many.java << 'END'
import java.util.concurrent.locks.LockSupport;

public class Many {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 33_000; i++) Thread.startVirtualThread(LockSupport::park);
        Thread.startVirtualThread(() -> {}).join(2000);
    }
}
END
"$stock_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 Many.java
expect 0 "A virtual thread will never run" "$built_home/bin/java" -Xss1g Many

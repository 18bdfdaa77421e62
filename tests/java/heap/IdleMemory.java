// The memory of a heap that has emptied goes back to the system while the program is idle.
// options: -Xint -Xmx512m -XX:+IgnoreUnrecognizedVMOptions -XX:IdleCollectionDelay=100 -XX:G1PeriodicGCInterval=100
import java.nio.file.Files;
import java.nio.file.Path;

public class IdleMemory {
    static byte[][] kept;

    static long residentMegabytes() {
        try {
            return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) >> 8;
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        Check.apart(() -> {
            kept = new byte[150_000][];
            for (int i = 0; i < kept.length; i++) kept[i] = new byte[1000];
        });
        long peak = residentMegabytes();
        kept = null;
        Check.churn(80);
        for (int waited = 0; residentMegabytes() > peak - 100; waited++) {
            Check.that(waited < 60, "memory is returned within a minute");
            Check.run(() -> Thread.sleep(1000));
            Check.churn(waited % 2 * 5);
        }
        Check.passed();
    }
}

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Starts a million virtual threads that park, allocates beside them, and wakes them all. */
public class ParkedThreads {
    static volatile boolean isOver;
    static volatile Object sink;

    /** The resident size leaves out the page tables. */
    static long megabytes() throws Exception {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM") || line.startsWith("VmPTE"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", ""))).sum() / 1024;
    }

    static void report(String name, long start) { System.out.println(name + ", ms: " + (System.nanoTime() - start) / 1e6); }

    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[Integer.getInteger("threads", 1_000_000)];
        CountDownLatch started = new CountDownLatch(threads.length);
        long start = System.nanoTime();
        for (int i = 0; i < threads.length; i++) {
            threads[i] = Thread.startVirtualThread(() -> {
                started.countDown();
                while (!isOver) LockSupport.park();
            });
        }
        started.await();
        report("Parking a million", start);
        System.out.println("Their peak RSS and page tables, MB: " + megabytes());

        System.gc();
        start = System.nanoTime();
        for (int i = 0; i < 20_000_000; i++) sink = new byte[184];
        report("Allocating 4 GB beside them", start);

        start = System.nanoTime();
        isOver = true;
        for (Thread thread : threads) LockSupport.unpark(thread);
        for (Thread thread : threads) thread.join();
        report("Waking them all", start);
    }
}

// Virtual threads unmount while they hold, await or wait on a monitor, so one carrier serves any number.
// since: 25
// options: -Djdk.virtualThreadScheduler.parallelism=2 -Djdk.virtualThreadScheduler.maxPoolSize=2 -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=16
import java.util.ArrayDeque;
import java.util.List;

public class VirtualMonitors {
    static final Object LOCK = new Object();
    static int count;

    static void blockWithoutCarriers() {
        List<Thread> threads;
        synchronized (LOCK) {
            threads = Virtual.start(50, index -> { synchronized (LOCK) { count++; } });
            Virtual.await(threads, Thread.State.BLOCKED);
            System.gc();
        }
        Check.join(threads);
        Check.eq(count, 50, "entries");
    }

    static void increment() {
        for (int i = 0; i < 500; i++) {
            synchronized (LOCK) {
                synchronized (LOCK) {
                    int before = count;
                    if (i % 7 == 0) Thread.yield();
                    count = before + 1;
                }
                Check.that(Thread.holdsLock(LOCK), "still held");
            }
        }
    }

    static void excludeBesidePlatformThreads() {
        count = 0;
        List<Thread> threads = Virtual.start(30, index -> increment());
        threads.addAll(Check.start(3, index -> increment()));
        Check.join(threads);
        Check.eq(count, 33 * 500, "increments");
    }

    static void passItems() {
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        long[] sum = {0};
        Check.join(Virtual.start(40, index -> {
            for (int i = 0; i < 200; i++) {
                synchronized (queue) {
                    boolean gives = index % 2 == 0;
                    while (gives ? queue.size() == 2 : queue.isEmpty()) queue.wait(index % 3);
                    if (gives) queue.add(i);
                    else sum[0] += queue.remove();
                    queue.notifyAll();
                }
            }
        }));
        Check.eq(sum[0], 20 * 199 * 100, "the items");
    }

    static void notifyAndInterrupt() {
        List<Thread> threads = Virtual.start(20, index -> {
            synchronized (LOCK) {
                if (index == 0) Check.thrown(InterruptedException.class, LOCK::wait);
                else LOCK.wait();
                Check.that(Thread.holdsLock(LOCK) && !Thread.interrupted(), "locked, and not interrupted");
            }
        });
        Virtual.await(threads, Thread.State.WAITING);
        threads.get(0).interrupt();
        Check.join(threads.subList(0, 1));
        synchronized (LOCK) {
            LOCK.notify();
            Check.eq(threads.stream().filter(each -> each.getState() == Thread.State.BLOCKED).count(), 1, "notified");
            LOCK.notifyAll();
        }
        Check.join(threads);
    }

    public static void main(String[] args) {
        blockWithoutCarriers();
        excludeBesidePlatformThreads();
        passItems();
        notifyAndInterrupt();
        Check.passed();
    }
}

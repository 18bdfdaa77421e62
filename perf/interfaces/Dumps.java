import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CountDownLatch;

/** Thread dumps of 100 threads that wait under 20 frames, and dumps of a heap with half a million objects. */
public class Dumps {
    record Link(Link next) {}

    static final int THREADS = 100, LINKS = 500_000;
    static Link chain;

    public static void main(String[] args) {
        CountDownLatch never = new CountDownLatch(1);
        Thread[] threads = Stacks.start(THREADS, 20, () -> { never.await(); return 0; });
        Stacks.awaitState(threads, Thread.State.WAITING);
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Timing.measure("Another thread's getStackTrace", 1, () -> threads[0].getStackTrace().length > 20 ? 1 : 0);
        Timing.measure("ThreadMXBean.dumpAllThreads", 1, () -> bean.dumpAllThreads(true, false).length > THREADS ? 1 : 0);
        Timing.measure("Thread.print", THREADS, () -> Beans.linesOfCommand("threadPrint", "CountDownLatch.await"));
        for (int i = 0; i < LINKS; i++) chain = new Link(chain);
        Timing.measure("GC.class_histogram", 1, () -> Beans.linesOfCommand("gcClassHistogram", "Dumps$Link"));
        Timing.measure("A heap dump", 1, () -> Beans.dumpHeap() > 16 * LINKS ? 1 : 0);
    }
}

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** 300 threads, and a stack of 1,000 frames, or ten times as many. */
public class Threads {
    static final int COUNT = 300 * Growth.SCALE, FRAMES = 1000 * Growth.SCALE;
    static final Object lock = new Object();
    static boolean isOpen;
    static Thread[] threads;

    static long awaitOpening() throws InterruptedException {
        synchronized (new Object()) {
            synchronized (lock) {
                while (!isOpen) lock.wait();
            }
        }
        return 0;
    }

    static void measureDumps() throws Throwable {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        long[] ids = bean.getAllThreadIds();
        Beans.linesOfCommand("vmVersion", "");
        Growth.measure("Thread.getAllStackTraces", 1, () -> Thread.getAllStackTraces().size() > COUNT ? 1 : 0);
        Growth.measure("ThreadMXBean.dumpAllThreads", 1, () -> bean.dumpAllThreads(true, true).length > COUNT ? 1 : 0);
        Growth.measure("ThreadMXBean.getThreadInfo by ids", ids.length, () -> bean.getThreadInfo(ids).length);
        Growth.measure("ThreadMXBean.getThreadCpuTime of each", ids.length, () -> {
            long running = 0;
            for (long id : ids) running += bean.getThreadCpuTime(id) >= 0 ? 1 : 0;
            return running;
        });
        Growth.measure("ThreadMXBean.findDeadlockedThreads", 1, () -> bean.findDeadlockedThreads() == null ? 1 : 0);
        Growth.measure("Thread.print", COUNT, () -> Beans.linesOfCommand("threadPrint", "Threads.awaitOpening"));
    }

    static long measureDeepStack() throws Throwable {
        Growth.measure("Walking a deep stack 100 times", 100, () -> {
            long deep = 0;
            for (int i = 0; i < 100; i++) deep += StackWalker.getInstance().walk(stack -> stack.count()) > FRAMES ? 1 : 0;
            return deep;
        });
        Growth.measureCollections("frames");
        return 0;
    }

    public static void main(String[] args) throws Throwable {
        Growth.step("Starting threads", COUNT,
                () -> Stacks.awaitState(threads = Stacks.start(COUNT, 10, Threads::awaitOpening), Thread.State.WAITING));
        Growth.measureCollections("threads");
        synchronized (lock) { /* From here the threads are blocked, on a monitor that has an owner. */
            isOpen = true;
            lock.notifyAll();
            measureDumps();
        }
        Growth.step("Waking and ending threads", COUNT, () -> Stacks.join(threads));
        Stacks.below(FRAMES, Threads::measureDeepStack);
    }
}

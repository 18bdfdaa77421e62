// The thread bean counts threads, measures them, shows their locks and finds their deadlocks.
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

public class ThreadBeans {
    static final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public static void main(String[] args) throws Exception {
        checkCounts();
        checkFigures();
        checkContention();
        checkMixedDeadlock();
        checkMonitorDeadlock();
    }

    static void checkCounts() {
        int live = threads.getThreadCount(), daemons = threads.getDaemonThreadCount();
        long started = threads.getTotalStartedThreadCount();
        CountDownLatch release = new CountDownLatch(1);
        List<Thread> waiters = Check.start(3, index -> release.await());
        Check.eq(threads.getThreadCount(), live + 3, "live threads");
        Check.eq(threads.getDaemonThreadCount(), daemons + 3, "daemons");
        Check.eq(threads.getAllThreadIds().length, live + 3, "ids");
        release.countDown();
        Check.join(waiters);
        Check.eq(threads.getTotalStartedThreadCount(), started + 3, "started threads");
        Check.eq(threads.getPeakThreadCount(), live + 3, "peak");
        threads.resetPeakThreadCount();
        Check.eq(threads.getPeakThreadCount(), live, "peak after a reset");
        Check.eq(threads.getThreadInfo(waiters.get(0).getId()), null, "an ended thread");
        Check.eq(threads.getThreadCpuTime(waiters.get(0).getId()), -1, "its time");
    }

    static void checkFigures() {
        long id = Thread.currentThread().getId(), before = threads.getCurrentThreadAllocatedBytes();
        Check.sink = new byte[1 << 20];
        Check.that(threads.getThreadAllocatedBytes(id) >= before + (1 << 20), "allocation is counted");
        Check.apart(() -> Check.that(threads.getThreadCpuTime(id) > 0, "another thread's processor time"));
        Check.apart(() -> {
            long newer = Thread.currentThread().getId();
            Check.apart(() -> Check.that(threads.getThreadCpuTime(newer) > 0, "that of a thread in an ended one's place"));
        });
        ThreadInfo self = threads.getThreadInfo(id, Integer.MAX_VALUE);
        Check.eq(self.getThreadState(), Thread.State.RUNNABLE, "own state");
        Check.eq(self.getStackTrace()[self.getStackTrace().length - 1].getMethodName(), "main", "oldest frame");
        Check.eq(threads.getThreadInfo(id, 2).getStackTrace().length, 2, "limited depth");
    }

    static void checkContention() throws InterruptedException {
        Object monitor = new Object();
        CountDownLatch release = new CountDownLatch(1);
        Thread waiter = Check.start(() -> { release.await(); synchronized (monitor) { monitor.wait(); } });
        Supplier<ThreadInfo> info = () -> threads.getThreadInfo(waiter.getId());
        Check.eq(info.get().getWaitedTime(), -1, "time while it is not measured");
        threads.setThreadContentionMonitoringEnabled(true);
        Check.until(() -> info.get().getWaitedTime() >= 20, "a wait under way is timed");
        synchronized (monitor) {
            release.countDown();
            Check.until(() -> info.get().getBlockedTime() >= 20, "blocking is timed");
        }
        Check.until(() -> waiter.getState() == Thread.State.WAITING, "the second wait");
        ThreadInfo before = info.get();
        Thread.sleep(5);
        Check.eq(info.get().getBlockedTime(), before.getBlockedTime(), "blocked time while it waits");
        synchronized (monitor) {
            monitor.notify();
            Check.eq(info.get().getBlockedCount(), before.getBlockedCount() + 1, "entering again is blocking");
            threads.setThreadContentionMonitoringEnabled(false);
            threads.setThreadContentionMonitoringEnabled(true);
            Check.eq(info.get().getWaitedTime(), 0, "time after a restart");
        }
        waiter.join();
    }

    static void meet(CountDownLatch latch) throws InterruptedException {
        latch.countDown();
        latch.await();
    }

    static void expectDeadlocked(long[] ids, Thread first, Thread second) {
        Arrays.sort(ids);
        Check.that(Arrays.equals(ids, new long[] {first.getId(), second.getId()}), Arrays.toString(ids));
    }

    static void checkMixedDeadlock() {
        Check.eq(threads.findDeadlockedThreads(), null, "no deadlock yet");
        Object monitor = new int[0];
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch bothHold = new CountDownLatch(2);
        Thread parked = Check.start(() -> { synchronized (monitor) { meet(bothHold); lock.lock(); } });
        Thread blocked = Check.start(() -> { lock.lock(); meet(bothHold); synchronized (monitor) { lock.unlock(); } });
        Check.until(() -> threads.findDeadlockedThreads() != null, "the deadlock");
        expectDeadlocked(threads.findDeadlockedThreads(), parked, blocked);
        Check.eq(threads.findMonitorDeadlockedThreads(), null, "not of monitors alone");

        ThreadInfo[] infos = threads.getThreadInfo(new long[] {parked.getId(), blocked.getId()}, true, true);
        Check.eq(infos[0].getLockOwnerId(), blocked.getId(), "owner of the lock");
        Check.eq(infos[0].getLockedMonitors()[0].getIdentityHashCode(), monitor.hashCode(), "held monitor");
        String locker = infos[0].getLockedMonitors()[0].getLockedStackFrame().getMethodName();
        Check.that(locker.startsWith("lambda$"), "the frame that holds it: " + locker);
        for (ThreadInfo info : threads.getThreadInfo(new long[] {blocked.getId(), blocked.getId()}, true, true))
            Check.eq(info.getLockedSynchronizers().length, 1, "the lock of a thread that is named twice");
        Check.eq(infos[1].getThreadState(), Thread.State.BLOCKED, "state");
        Check.eq(infos[1].getLockOwnerId(), parked.getId(), "owner of the monitor");
        Check.eq(infos[1].getLockedSynchronizers()[0].toString(), infos[0].getLockName(), "held synchronizer");
        Check.that(infos[1].getBlockedCount() > 0, "blocking is counted");
        Check.eq(threads.dumpAllThreads(true, true).length, threads.getThreadCount(), "threads in a dump");
    }

    static void checkMonitorDeadlock() {
        Object[] monitors = {new Object(), new Object()};
        CountDownLatch bothHold = new CountDownLatch(2);
        List<Thread> pair = Check.start(2, index -> {
            synchronized (monitors[index]) {
                meet(bothHold);
                synchronized (monitors[1 - index]) { Check.fail("no deadlock"); }
            }
        });
        Check.until(() -> threads.findMonitorDeadlockedThreads() != null, "the deadlock");
        expectDeadlocked(threads.findMonitorDeadlockedThreads(), pair.get(0), pair.get(1));
    }
}

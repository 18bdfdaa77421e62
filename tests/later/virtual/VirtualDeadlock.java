// ThreadMXBean reports neither a virtual thread that has a platform thread of its own, nor a deadlock that it is in.
// options: -XX:+UnlockExperimentalVMOptions -XX:-VMContinuations
import java.lang.management.ManagementFactory;
import java.util.concurrent.CyclicBarrier;

public class VirtualDeadlock {
    static final CyclicBarrier bothHoldOne = new CyclicBarrier(2);

    static Thread locking(Thread.Builder builder, Object first, Object second) {
        return builder.start(() -> {
            synchronized (first) {
                Check.run(bothHoldOne::await);
                synchronized (second) { Check.fail("no deadlock"); }
            }
        });
    }

    public static void main(String[] args) {
        Object one = new Object(), other = new Object();
        Thread platform = locking(Thread.ofPlatform().daemon(), one, other), virtual = locking(Thread.ofVirtual(), other, one);
        Check.until(() -> platform.getState() == Thread.State.BLOCKED && virtual.getState() == Thread.State.BLOCKED, "both block");
        Check.eq(ManagementFactory.getThreadMXBean().findDeadlockedThreads(), null, "deadlocked threads");
        Check.eq(ManagementFactory.getThreadMXBean().getThreadInfo(virtual.threadId()), null, "its ThreadInfo");
        Check.passed();
    }
}

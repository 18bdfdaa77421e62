// Native threads attach, call Java while others collect, and detach.
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

public class JniThreads {
    static final Set<Thread> seen = ConcurrentHashMap.newKeySet();
    static final ThreadGroup group = new ThreadGroup("natives");
    static final Object lock = new Object();
    static volatile Throwable uncaught;

    /** Runs `body` on a new native thread, which leaves `lock` locked and any exception pending. */
    static native void runAttached(String name, ThreadGroup group, boolean daemon, Object lock, Runnable body);
    static native void checkAttachedAlready();

    static void checkIdentity() {
        runAttached("named", group, true, null, () -> {
            Thread self = Thread.currentThread();
            Check.eq(self.getName(), "named", "name");
            Check.eq(self.getThreadGroup(), group, "group");
            Check.that(self.isDaemon(), "daemon");
            Check.that(self.isAlive(), "alive");
            seen.add(self);
        });
        ThreadGroup main = Thread.currentThread().getThreadGroup();
        runAttached(null, null, false, null, () -> {
            Thread self = Thread.currentThread();
            Check.that(self.getName().startsWith("Thread-"), "default name");
            Check.that(self.getThreadGroup() == main && !self.isDaemon(), "default group");
            seen.add(self);
        });
        Check.eq(seen.size(), 2, "threads");
        for (Thread thread : seen) Check.eq(thread.getState(), Thread.State.TERMINATED, "state after detaching");
    }

    static void checkEnd() {
        runAttached("throws", null, false, lock, () -> {
            Check.that(Thread.holdsLock(lock), "locked by native code");
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> uncaught = thrown);
            throw new IllegalStateException("left pending");
        });
        synchronized (lock) {
            Check.eq(uncaught.getMessage(), "left pending", "uncaught exception");
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("jni_threads");
        checkAttachedAlready();
        checkIdentity();
        checkEnd();
        Check.join(Check.start(4, index -> {
            for (int i = 0; i < 10; i++) runAttached("busy", null, false, null, index == 0 ? System::gc : () -> Check.churn(1));
        }));
        Check.passed();
    }
}

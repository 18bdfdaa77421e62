// A virtual thread keeps its carrier under a class initializer, and in JDK 21 under a monitor.
// options: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.atomic.AtomicBoolean;

@SuppressWarnings("removal")
public class PinnedThreads {
    static boolean initializerUnmounts;

    static class Initializer {
        static { initializerUnmounts = unmounts(); }
        static void touch() {}
    }

    /** With one carrier, another thread can run only if this one gives it up. */
    static boolean unmounts() {
        AtomicBoolean hasRun = new AtomicBoolean();
        Virtual.start(() -> hasRun.set(true));
        for (int i = 0; i < 20 && !hasRun.get(); i++) java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
        return hasRun.get();
    }

    static synchronized boolean unmountsLocked() { return unmounts(); }

    public static void main(String[] args) {
        Virtual.run(() -> {
            Check.that(unmounts(), "plainly");
            var handle = MethodHandles.lookup().findStatic(PinnedThreads.class, "unmounts", MethodType.methodType(boolean.class));
            Check.that((boolean) handle.invokeExact(), "under a method handle");
            Check.that((Boolean) PinnedThreads.class.getDeclaredMethod("unmounts").invoke(null), "under reflection");
            Check.that(AccessController.doPrivileged((PrivilegedAction<Boolean>) PinnedThreads::unmounts), "under doPrivileged");
            Initializer.touch();
            Check.that(!initializerUnmounts, "under an initializer");
            Check.eq(unmountsLocked(), Runtime.version().feature() >= 25, "under a monitor");
            Check.that(unmounts(), "afterwards");
        });
        Check.passed();
    }
}

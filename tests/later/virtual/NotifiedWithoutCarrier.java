// A notified thread goes on even if a virtual thread that was notified before it finds no carrier. HotSpot 25 hangs.
// since: 25
// options: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.util.List;

public class NotifiedWithoutCarrier {
    static final Object LOCK = new Object();
    static volatile boolean isCarrierTaken, hasPlatformThreadRun;

    static void await() throws InterruptedException {
        synchronized (LOCK) { LOCK.wait(); }
    }

    public static void main(String[] args) {
        Thread first = Virtual.start(NotifiedWithoutCarrier::await);
        Virtual.await(List.of(first), Thread.State.WAITING);
        Thread second = Check.start(() -> { await(); hasPlatformThreadRun = true; });
        Virtual.await(List.of(second), Thread.State.WAITING);
        Thread hog = Virtual.start(() -> {
            isCarrierTaken = true;
            while (!hasPlatformThreadRun) Thread.onSpinWait();
        });
        Check.until(() -> isCarrierTaken, "the carrier is taken");
        synchronized (LOCK) { LOCK.notifyAll(); }
        Check.until(() -> hasPlatformThreadRun, "the platform thread goes on");
        Check.join(List.of(first, second, hog));
        Check.passed();
    }
}

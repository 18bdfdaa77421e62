// A parked thread that nothing can wake is collected with what its stack holds, and its locks stay locked.
// options: -Djdk.trackAllThreads=false -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=16
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

public class AbandonedThreads {
    static final List<WeakReference<Object>> held = new CopyOnWriteArrayList<>();
    static final Object LOCK = new Object();

    static void holdAndPark() {
        Object own = new Object();
        held.add(new WeakReference<>(own));
        LockSupport.park();
        Reference.reachabilityFence(own);
    }

    static long living() { return held.stream().filter(reference -> !reference.refersTo(null)).count(); }

    public static void main(String[] args) {
        List<Thread> kept = Virtual.start(50, index -> holdAndPark());
        Virtual.await(kept, Thread.State.WAITING);
        Check.apart(() -> {
            Virtual.await(Virtual.start(200, index -> holdAndPark()), Thread.State.WAITING);
            if (Runtime.version().feature() >= 25)
                Virtual.await(Virtual.start(1, index -> { synchronized (LOCK) { holdAndPark(); } }), Thread.State.WAITING);
        });
        Check.collectUntil(() -> living() < 100, "the abandoned go");
        for (int i = 0; i < 50; i++) Check.that(!held.get(i).refersTo(null), "a thread that can be woken keeps its object");
        List<Thread> later = Virtual.start(400, index -> {
            Check.that(!Thread.holdsLock(LOCK), "no lock is inherited");
            LockSupport.park();
        });
        Virtual.await(later, Thread.State.WAITING);
        kept.addAll(later);
        kept.forEach(LockSupport::unpark);
        Check.join(kept);
        Check.passed();
    }
}

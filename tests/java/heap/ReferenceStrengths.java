// References are settled in the order of their strengths, and by minor collections too.
// options: -Xmx32m
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

public class ReferenceStrengths {
    static final int N = 200, MOST = N * 9 / 10;
    static final Queue<Revived> revived = new ConcurrentLinkedQueue<>();
    static final AtomicInteger finalized = new AtomicInteger();

    static final class Revived implements Cloneable {
        final int[] content = {42};
        Revived copy() throws CloneNotSupportedException { return (Revived) clone(); }
        @Override @SuppressWarnings("deprecation")
        protected void finalize() { revived.add(this); finalized.incrementAndGet(); }
    }

    static long cleared(List<? extends Reference<Object>> references) {
        return references.stream().filter(r -> r.refersTo(null)).count();
    }

    static void finalization() {
        List<Reference<Object>> weak = new ArrayList<>(), phantom = new ArrayList<>();
        Check.apart(() -> {
            for (int i = 0; i < N / 2; i++) {
                Revived original = new Revived();
                for (Revived object : List.of(original, original.copy())) {
                    weak.add(new WeakReference<>(object));
                    phantom.add(new PhantomReference<>(object, null));
                }
            }
        });
        Check.collectUntil(() -> finalized.get() >= MOST, "originals and clones are finalized");
        Check.that(cleared(weak) >= MOST, "weak references are cleared before finalization");
        System.gc();
        Check.eq(cleared(phantom), 0, "phantom references wait for revived objects");
        revived.forEach(object -> Check.eq(object.content[0], 42, "what a revived object holds"));
        Check.collectUntil(() -> { revived.clear(); return cleared(phantom) >= MOST; }, "phantom references are cleared");
        Check.that(finalized.get() <= N, "a finalizer runs once");
    }

    static void byAllocationAlone() {
        List<Object> live = new ArrayList<>();
        List<Reference<Object>> toLive = new ArrayList<>(), toDead = new ArrayList<>(), soft = new ArrayList<>();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        System.gc();
        for (int i = 0; i < N; i++) {
            live.add(new Object());
            toLive.add(new WeakReference<>(live.get(i), queue));
            toDead.add(new WeakReference<>(new Object(), queue));
            soft.add(new SoftReference<>(new Object(), queue));
        }
        for (int i = 0; i < 40_000; i++) Check.sink = new byte[1000];
        Check.that(cleared(toDead) >= MOST, "weak references to young objects are cleared");
        Check.eq(cleared(toLive) + cleared(soft), 0, "others are kept");
        Check.run(() -> Check.that(toDead.contains(queue.remove(30_000)), "a cleared reference is enqueued"));
        Check.thrown(OutOfMemoryError.class, () -> Check.sink = new byte[64 << 20]);
        Check.that(cleared(soft) >= MOST, "soft references are cleared before OutOfMemoryError");
        Reference.reachabilityFence(live);
    }

    public static void main(String[] args) {
        finalization();
        byAllocationAlone();
        Check.passed();
    }
}

// A survivor that a collection moves is still the same object to all that knows it.
// options: -Xmx48m -XX:+IgnoreUnrecognizedVMOptions -XX:+VerifyHeap
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

public class MovedSurvivors {
    static final AtomicInteger finalized = new AtomicInteger();
    static final ReferenceQueue<Object> queue = new ReferenceQueue<>();
    static final List<Known[]> kept = new ArrayList<>();
    static boolean collectsFully;
    static int arrays;

    static class Finalizable {
        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() { finalized.incrementAndGet(); }
    }

    static class Known {
        final Object hashed = new Object();
        final int hash = hashed.hashCode();
        final long[] weakly, softly, phantomly;
        final WeakReference<long[]> weak;
        final SoftReference<long[]> soft;
        final PhantomReference<long[]> phantom;
        final String interned;
        final Finalizable finalizable = new Finalizable();

        Known(int id) {
            weak = new WeakReference<>(weakly = new long[] {id}, queue);
            soft = new SoftReference<>(softly = new long[] {id}, queue);
            phantom = new PhantomReference<>(phantomly = new long[] {id}, queue);
            interned = ("name " + id).intern();
        }

        void check(int id) {
            Check.eq(System.identityHashCode(hashed), hash, "identity hash");
            Check.that(weak.get() == weakly && weakly[0] == id, "weak reference");
            Check.that(soft.get() == softly && softly[0] == id, "soft reference");
            Check.that(phantom.refersTo(phantomly) && phantomly[0] == id, "phantom reference");
            Check.that(("name " + id).intern() == interned, "interned string");
        }
    }

    static void garbage(int kilobytes) {
        for (int i = 0; i < kilobytes * 4; i++) {
            Check.sink = new byte[240];
            if (collectsFully && ++arrays % 24_000 == 0) System.gc(); // Often while most blocks are young.
        }
    }

    static void knownInOtherWays() {
        Known[] all = new Known[10_000];
        kept.add(all);
        for (int i = 0; i < all.length; i++) {
            all[i] = new Known(i);
            garbage(4);
        }
        for (int i = 0; i < all.length; i++) all[i].check(i);
        Check.that(queue.poll() == null, "no live referent was reported dead");
        Check.eq(finalized.get(), 0, "finalized while alive");
    }

    // Enough for several markers, which then race for each object.
    static void shared() {
        Object[] left = new Object[60_000], right = new Object[left.length];
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < left.length; i++) left[i] = right[i] = new int[i % 7];
            garbage(30_000);
            for (int i = 0; i < left.length; i++)
                Check.that(left[i] == right[i] && ((int[]) left[i]).length == i % 7, "one copy for both holders");
        }
    }

    static class Pair {
        Object first, second;
    }

    static Pair filledAcrossCollections(int id) {
        Pair pair = new Pair();
        Check.sink = pair;
        garbage(id % 1000 == 0 ? 20_000 : 1);
        pair.first = new int[] {id};
        garbage(id % 1000 == 0 ? 20_000 : 1);
        pair.second = new int[] {-id};
        return pair;
    }

    static void storedIntoAfterPromotion() {
        Pair[] all = new Pair[10_000];
        for (int i = 0; i < all.length; i++) all[i] = filledAcrossCollections(i);
        garbage(20_000);
        for (int i = 0; i < all.length; i++)
            Check.that(((int[]) all[i].first)[0] == i && ((int[]) all[i].second)[0] == -i, "late fields");
    }

    static void lockedBefore() {
        Object[] locks = new Object[100];
        for (int i = 0; i < locks.length; i++) synchronized (locks[i] = new int[1]) {}
        Check.churn(40);
        Check.apart(() -> {
            for (Object lock : locks) synchronized (lock) { lock.notify(); }
        });
        for (Object lock : locks) Check.that(!Thread.holdsLock(lock), "free");
    }

    // Hashing changes the word that locking does.
    static void hashedWhileLocked() {
        AtomicBoolean isDone = new AtomicBoolean();
        Thread hasher = Check.start(() -> {
            while (!isDone.get()) System.identityHashCode(Check.sink);
        });
        for (int i = 0; i < 200_000; i++) {
            Object lock = new Object();
            Check.sink = lock;
            for (int k = 0; k < 4; k++) {
                synchronized (lock) {
                    Check.that(Thread.holdsLock(lock), "held");
                }
            }
            Check.that(!Thread.holdsLock(lock), "released");
        }
        isDone.set(true);
        Check.run(hasher::join);
    }

    public static void main(String[] args) {
        for (boolean fully : new boolean[] {true, false}) {
            collectsFully = fully;
            knownInOtherWays();
            shared();
            storedIntoAfterPromotion();
        }
        lockedBefore();
        hashedWhileLocked();
        Check.passed();
    }
}

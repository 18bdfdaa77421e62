// What a parked stack holds survives collections and eviction, from interpreted and compiled frames.
// options: -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=16
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class ParkedFrames {
    static final class Node {
        Node next;
        int[] values;
    }

    static long descend(int depth, long seed, double half) {
        Node node = new Node();
        String text = Long.toString(seed);
        long below = 0;
        if (depth > 0) below = descend(depth - 1, seed * 31 + 1, half + 1);
        else Thread.yield();
        // The frame made `node`, which may be old by now, and compiled code marks no card for these stores.
        node.values = new int[] {depth};
        node.next = new Node();
        if (depth == 0) Thread.yield();
        Check.eq(Long.parseLong(text), seed, "a string of the frame");
        Check.that(node.next.next == null, "a later store");
        Check.sink = node;
        return below + node.values[0] + (long) (2 * half);
    }

    static void overflow() { overflow(); }

    public static void main(String[] args) {
        List<Thread> threads = Virtual.start(100, index -> {
            Thread self = Thread.currentThread();
            for (int round = 0; round < 300; round++) {
                int depth = (index + round) % 12;
                Check.eq(descend(depth, round, 0.5), depth * (depth + 1) / 2 + (depth + 1) * (depth + 1), "the sum");
                Check.that(Thread.currentThread() == self, "the current thread");
                if (round % 100 == 0) LockSupport.parkNanos(1_000_000);
                if (index == 0 && round % 10 == 0) Check.churn(2);
                if (index == 1 && round % 100 == 0) System.gc();
            }
        });
        Check.join(threads);
        Virtual.run(() -> {
            Check.thrown(StackOverflowError.class, ParkedFrames::overflow);
            Thread.yield();
        });
        Check.passed();
    }
}

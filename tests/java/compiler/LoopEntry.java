// On-stack entry into nested loops, with live values of each type, a held lock and a handler.
// options: -Xbatch -XX:CompileThreshold=200
public class LoopEntry {
    static long sumBelow(long n) { return n * (n - 1) / 2; }

    static void nested(int outer, int middle, int inner) {
        long sum = 1L << 40;
        float rounds = 0;
        double halves = 0;
        int[] counts = new int[outer];
        for (int i = 0; i < outer; i++) {
            for (int j = 0; j < middle; j++) {
                for (int k = 0; k < inner; k++) {
                    sum += k;
                    counts[i]++;
                }
                halves += 0.5;
            }
            rounds++;
        }
        Check.eq(sum, (1L << 40) + sumBelow(inner) * middle * outer, "long");
        Check.same(rounds, outer, "float");
        Check.same(halves, outer * middle / 2.0, "double");
        for (int count : counts) Check.eq(count, middle * inner, "reference");
    }

    static long underLock(Object lock, int n) {
        long sum = 0;
        synchronized (lock) {
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < n; j++) sum += j;
                Check.that(Thread.holdsLock(lock), "held after entry");
            }
        }
        return sum;
    }

    static int untilThrown(int[] array) {
        int i = 0, caught = 0;
        for (int round = 0; round < 3; round++) {
            try {
                for (i = 0; ; i++) array[i] += round;
            } catch (ArrayIndexOutOfBoundsException e) {
                caught += i;
            }
        }
        return caught;
    }

    static int labelled(int n) {
        int steps = 0;
        rows:
        for (int i = 0; ; i++) {
            for (int j = 0; ; j++) {
                if (i == n) break rows;
                if (j > i) continue rows;
                steps++;
            }
        }
        return steps;
    }

    public static void main(String[] args) {
        nested(3, 4, 40_000);
        nested(300, 200, 2);
        nested(5, 0, 7);
        Object lock = new Object();
        Check.eq(underLock(lock, 50_000), 3 * sumBelow(50_000), "under a lock");
        Check.that(!Thread.holdsLock(lock), "released");
        int[] array = new int[30_000];
        Check.eq(untilThrown(array), 3 * array.length, "the counter in the handler");
        for (int element : array) Check.eq(element, 3, "stores before the throw");
        Check.eq(labelled(500), sumBelow(501), "labelled jumps");
        Check.passed();
    }
}

// Loops whose checks were moved before them still throw at the right pass, and only if they get there.
// options: -Xbatch -XX:CompileThreshold=200
import java.util.Arrays;

public class FailingPredicates {
    static final int WARM = 600, LENGTH = 20;
    static final int MAX = Integer.MAX_VALUE, MIN = Integer.MIN_VALUE;

    interface Loop { void run(int[] array, int from, int to, int offset); }

    static void up(int[] a, int from, int to, int offset) {
        for (int i = from; i < to; i++) a[i + offset]++;
    }

    static void inclusive(int[] a, int from, int to, int offset) {
        for (int i = from; i <= to; i++) a[i + offset]++;
    }

    static void down(int[] a, int from, int to, int offset) {
        for (int i = to; i >= from; i--) a[i + offset]++;
    }

    static void byThree(int[] a, int from, int to, int offset) {
        for (int i = from; i < to; i += 3) a[i + offset]++;
    }

    static void scaled(int[] a, int from, int to, int offset) {
        for (int i = from; i < to; i++) a[i * 4 + offset]++;
    }

    static void leavesEarly(int[] a, int from, int to, int offset) {
        for (int i = from; i < to && i + offset != LENGTH; i++) a[i + offset]++;
    }

    static void warm(Loop loop) {
        int[] array = new int[LENGTH];
        for (int i = 0; i < WARM; i++) loop.run(array, 0, 5, 0);
    }

    /** Checks how many elements the loop changes, and whether it then throws. */
    static void expect(Loop loop, int from, int to, int offset, int stores, boolean fails) {
        int[] array = new int[LENGTH];
        if (fails) Check.thrown(ArrayIndexOutOfBoundsException.class, () -> loop.run(array, from, to, offset));
        else loop.run(array, from, to, offset);
        Check.eq(Arrays.stream(array).sum(), stores, "stores from " + from + " to " + to + " at " + offset);
    }

    static void edges() {
        expect(FailingPredicates::up, 0, LENGTH, 0, LENGTH, false);
        expect(FailingPredicates::up, 50, 50, 0, 0, false);
        expect(FailingPredicates::up, MAX, MIN, 0, 0, false);
        expect(FailingPredicates::up, 0, LENGTH + 1, 0, LENGTH, true);
        expect(FailingPredicates::up, -1, 5, 0, 0, true);
        expect(FailingPredicates::up, MIN, MIN + 5, MIN, 5, false);
        expect(FailingPredicates::inclusive, MAX - 4, MAX, 4 - MAX, LENGTH, true);
        expect(FailingPredicates::inclusive, 0, LENGTH, 0, LENGTH, true);
        expect(FailingPredicates::down, MIN, MIN + 4, MAX + 11, 15, true);
        expect(FailingPredicates::down, -1, 5, 0, 6, true);
        expect(FailingPredicates::byThree, 0, LENGTH + 1, 0, 7, false);
        expect(FailingPredicates::byThree, MAX - 4, MAX, 4 - MAX, 7, true);
        expect(FailingPredicates::byThree, 0, LENGTH + 2, 0, 7, true);
        expect(FailingPredicates::scaled, 0, (1 << 30) + 1, 0, 5, true);
        expect(FailingPredicates::scaled, 1 << 30, (1 << 30) + 5, 0, 5, false);
        expect(FailingPredicates::leavesEarly, 0, MAX, 0, LENGTH, false);
        up(null, 3, 3, 0);
        Check.thrown(NullPointerException.class, () -> up(null, 0, 1, 0));
    }

    public static void main(String[] args) {
        Loop[] loops = {FailingPredicates::up, FailingPredicates::inclusive, FailingPredicates::down,
                FailingPredicates::byThree, FailingPredicates::scaled, FailingPredicates::leavesEarly};
        // Each round of failures makes the next compile more cautious.
        for (int round = 0; round < 4; round++) {
            for (Loop loop : loops) warm(loop);
            edges();
        }
        Check.passed();
    }
}

// Loops that test their counter in unusual ways make the right passes, also where it wraps or an index fails.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.invoke.MethodHandles;

public class CounterShapes {
    static final int MAX = Integer.MAX_VALUE, MIN = Integer.MIN_VALUE;

    /** Longer than two strips. */
    static final int LENGTH = 40_000;

    /** Each marks an element for each pass, until its test or the array stops it. */
    public static class Loops {
        static void longBound(int[] marks, int first, long bound) {
            for (int i = first; i < bound; i++) marks[i - first]++;
        }

        static void unequal(int[] marks, int first, long bound) {
            for (int i = first; i != (int) bound; i++) marks[i - first]++;
        }

        static void unequalToLong(int[] marks, int first, long bound) {
            for (int i = first; i != bound; i++) marks[i - first]++;
        }

        static void unequalDown(int[] marks, int first, long bound) {
            for (int i = (int) bound; i != first; i--) marks[(int) bound - i]++;
        }

        static void testLast(int[] marks, int first, long bound) {
            int i = first;
            do marks[i - first]++;
            while (++i < (int) bound);
        }

        static void testLastInclusive(int[] marks, int first, long bound) {
            long i = first;
            do marks[(int) (i - first)]++;
            while (++i <= bound);
        }

        static void testLastInThrees(int[] marks, int first, long bound) {
            int i = first, pass = 0;
            do marks[i - first] = ++pass;
            while ((i += 3) < (int) bound);
        }

        static void stepFirst(int[] marks, int first, long bound) {
            for (int i = first; ++i < (int) bound; ) marks[i - first - 1]++;
        }

        static void stepFirstDown(int[] marks, int first, long bound) {
            for (int i = (int) bound; --i >= first; ) marks[(int) bound - 1 - i]++;
        }

        static void testInTheMiddle(int[] marks, int first, long bound) {
            for (int i = first; marks[i - first] == 0 && i < (int) bound; i++) marks[i - first]++;
        }

        static void aroundShortLoop(int[] marks, int first, long bound) {
            for (int i = first; i < (int) bound; i++) for (int j = 0; j < 5; j++) marks[i - first] += j;
        }
    }

    /** `passes` is how many elements are marked; LENGTH stands for a loop that runs off the array. */
    static void expect(String name, int first, long bound, int passes) throws Throwable {
        var lookup = MethodHandles.lookup().defineHiddenClass(Check.classBytes("CounterShapes$Loops"), true);
        var loop = lookup.lookupClass().getDeclaredMethod(name, int[].class, int.class, long.class);
        for (int i = 0; i < 600; i++) loop.invoke(null, new int[300], 3, 280L);
        int[] marks = new int[LENGTH];
        boolean threw = false;
        try {
            loop.invoke(null, marks, first, bound);
        } catch (ReflectiveOperationException failure) {
            threw = failure.getCause() instanceof ArrayIndexOutOfBoundsException;
        }
        String what = name + " from " + first + " to " + bound;
        Check.eq(threw, passes == LENGTH, what + " throws");
        boolean inThrees = name.endsWith("Threes");
        for (int i = 0; i < LENGTH; i++) {
            int mark = inThrees ? (i % 3 == 0 ? i / 3 + 1 : 0) : name.startsWith("around") ? 10 : 1;
            if (marks[i] != (i < passes ? mark : 0)) Check.fail(what + ": element " + i + " is " + marks[i]);
        }
    }

    public static void main(String[] args) throws Throwable {
        for (String name : "longBound unequal unequalToLong unequalDown testLast testLastInThrees stepFirstDown testInTheMiddle aroundShortLoop".split(" ")) {
            expect(name, -5, 34_995, 35_000);
            expect(name, 0, 50_000, LENGTH);
        }
        expect("longBound", MAX - 9, MAX + 1L, LENGTH);
        expect("longBound", 0, (1L << 32) + 5, LENGTH);
        expect("longBound", 0, -(1L << 32) + 5, 0);
        expect("unequal", MAX - 9, MIN + 10, 20);
        expect("unequal", 7, 7, 0);
        expect("unequal", 8, 7, LENGTH);
        expect("unequalToLong", 0, (1L << 32) + 5, LENGTH);
        expect("unequalDown", MAX - 9, MIN + 10, 20);
        expect("testLast", 9, 2, 1);
        expect("testLast", 9, MIN, 1);
        expect("testLast", MAX, MIN + 10, 11);
        expect("testLast", MAX - 9, MAX, 9);
        expect("testLastInclusive", 0, 35_000, 35_001);
        expect("testLastInclusive", 0, Long.MIN_VALUE, 1);
        expect("testLastInclusive", 0, Long.MAX_VALUE, LENGTH);
        expect("testLastInThrees", MAX - 10, MAX, LENGTH);
        expect("stepFirst", 0, 35_000, 34_999);
        expect("stepFirst", MAX, MIN + 10, 10);
        expect("stepFirstDown", MIN, MIN + 10, LENGTH);
        expect("stepFirstDown", MAX - 9, MIN, 10);
        Check.passed();
    }
}

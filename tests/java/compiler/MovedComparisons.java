// Comparisons and overflow tests that were moved before a loop still fail at the right pass, also where values wrap.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;

public class MovedComparisons {
    static final int MAX = Integer.MAX_VALUE, MIN = Integer.MIN_VALUE;

    /** Each counts the passes before its test fails. Defined anew for each case, since a failure makes code cautious. */
    public static class Loops {
        static int rising(int count, long base) {
            for (int i = 0; i < count; i++) if ((int) base + i * 4 < 0) return i;
            return count;
        }

        static int falling(int count, long base) {
            for (int i = 0; i < count; i++) if (4 > (int) base - i) return i;
            return count;
        }

        static int wrapsAndComesBack(int count, long base) {
            for (int i = 0; i < count; i++) if (((int) base + i) * 128 * 128 * 128 < 0) return i;
            return count;
        }

        static int wide(int count, long base) {
            for (int i = 0; i < count; i++) if (base + i * 8L < 0) return i;
            return count;
        }

        static int bothMove(int count, long base) {
            for (int i = 0; i < count; i++) if (base + i < base + 3L * i - 100) return i;
            return count;
        }

        static int exact(int count, long base) {
            int i = 0;
            try {
                for (; i < count; i++) Math.subtractExact(Math.addExact(Math.multiplyExact(i, 4), (int) base), 8);
            } catch (ArithmeticException overflow) {
                return i;
            }
            return count;
        }
    }

    static void expect(String name, int count, long base, int passes) throws Throwable {
        var lookup = MethodHandles.lookup().defineHiddenClass(Check.classBytes("MovedComparisons$Loops"), true);
        var loop = lookup.lookupClass().getDeclaredMethod(name, int.class, long.class);
        for (int i = 0; i < 600; i++) Check.eq(loop.invoke(null, 20, 100L), 20, name + " while warming");
        Check.eq(loop.invoke(null, count, base), passes, name + " from " + base);
    }

    static int sum(int... numbers) {
        int sum = 0;
        for (int number : numbers) sum = sum * 31 + number;
        return sum;
    }

    static void shortArrays() {
        for (int i = 0; i < 2000; i++) {
            Check.eq(sum(i, 0, 7), i * 961 + 7, "a loop over an array that is never made");
            Check.eq(new String[] {"a", null, "c"}[i % 3], i % 3 == 0 ? "a" : i % 3 == 1 ? null : "c", "a choice");
            Check.eq(((long[]) Array.newInstance(long.class, i & 3)).length, i & 3, "a reflected array");
            int length = i < 1999 ? 1 : -1;
            try {
                Check.eq(Array.newInstance(String.class, length).getClass(), String[].class, "its class");
                Check.that(length > 0, "a negative length is refused");
            } catch (NegativeArraySizeException refused) {
                Check.eq(refused.getMessage(), "-1", "the message");
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        expect("rising", 20, MAX - 9, 3);
        expect("rising", 20, -1, 0);
        expect("rising", 0, -1, 0);
        expect("falling", 20, 10, 7);
        expect("falling", 20, MIN + 5, 0);
        expect("wrapsAndComesBack", 2100, 0, 1024);
        expect("wide", 20, Long.MAX_VALUE - 17, 3);
        expect("wide", 20, Long.MAX_VALUE - 1000, 20);
        expect("bothMove", 80, 0, 51);
        expect("bothMove", 20, Long.MAX_VALUE - 5, 6);
        expect("exact", 20, MAX - 9, 3);
        expect("exact", 20, MIN + 7, 0);
        expect("exact", 20, MIN + 8, 20);
        shortArrays();
        Check.passed();
    }
}

// A failed check goes to the right handler, whether or not that looks at the exception.
// options: -Xbatch -XX:CompileThreshold=200
public class HeedlessHandlers {
    static int quotient(int[] numbers, int index, Object divisor) {
        return numbers[index] / (Integer) divisor;
    }

    static int outcome(int[] numbers, int index, Object divisor) {
        int steps = 1;
        try {
            try {
                steps = 2;
                return quotient(numbers, index, divisor);
            } catch (ArithmeticException ignored) {
                return -steps;
            } catch (IndexOutOfBoundsException e) {
                return e instanceof ArrayIndexOutOfBoundsException ? -3 : 0;
            }
        } catch (ClassCastException ignored) {
            return -4;
        } catch (RuntimeException ignored) {
            return -5;
        }
    }

    static long emptyLoop(int from, int to) {
        long total = 7;
        for (int i = from; i < to; i++) total += 3;
        return total;
    }

    public static void main(String[] args) {
        int[] numbers = {12};
        for (int i = 0; i < 2000; i++) {
            Check.eq(outcome(numbers, 0, 4), 3, "no exception");
            Check.eq(outcome(numbers, 0, 0), -2, "division");
            Check.eq(outcome(numbers, 1, 4), -3, "index");
            Check.eq(outcome(numbers, 0, "4"), -4, "cast");
            Check.eq(outcome(null, 0, 4), -5, "null");
            Check.eq(emptyLoop(-5, i % 20 - 10), 7 + 3 * Math.max(i % 20 - 5, 0), "passes of an empty loop");
        }
        Check.passed();
    }
}

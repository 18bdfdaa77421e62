// Checks that the compiler can see will always fail throw the right exceptions from compiled code.
// options: -Xbatch -XX:CompileThreshold=100
public class CertainFailures {
    static final int[] PAIR = new int[2];
    static final Object TEXT = "text";

    static int divide(int value, int divisor) { return value / divisor; }

    static int length(int[] array) { return array.length; }

    static int fail(int kind) {
        try {
            switch (kind) {
            case 0: return divide(kind, 0);
            case 1: return length(null);
            case 2: return PAIR[2];
            default: return (Integer) TEXT;
            }
        } catch (ArithmeticException e) {
            return 10;
        } catch (NullPointerException e) {
            return 11;
        } catch (ArrayIndexOutOfBoundsException e) {
            return 12;
        } catch (ClassCastException e) {
            return 13;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++)
            Check.eq(fail(i % 4), 10 + i % 4, "the handler");
    }
}

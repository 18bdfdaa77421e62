// Calls with more mixed arguments than there are registers, between interpreted and compiled code.
// options: -Xbatch -XX:CompileThreshold=200
import java.util.List;

public class MixedArguments {
    static final int WARM = 3000;

    interface Taker {
        double take(int a, double b, long c, float d, Object e, byte f, double g, char h, float i, short j, double k,
                boolean l, float m, long n, double o, String p, float q, int r, double s, float t, long u);
    }

    /** Each argument is a different function of the first, so any two that swap are seen. */
    static double check(int a, double b, long c, float d, Object e, byte f, double g, char h, float i, short j,
            double k, boolean l, float m, long n, double o, String p, float q, int r, double s, float t, long u) {
        boolean ints = f == (byte) -a && h == (char) ~a && j == (short) (a * -77) && l == (a % 2 == 0) && r == -a;
        boolean longs = c == Long.MIN_VALUE + a && n == (long) a << 33 && u == ~(long) a;
        boolean floats = d == a + 0.25f && i == a + 0.5f && m == a + 0.75f && q == -a - 0.25f && t == -a - 0.5f;
        boolean doubles = b == a + 0.1 && g == a + 0.2 && k == a + 0.3 && o == a + 0.4 && s == a + 0.6;
        Check.that(ints && longs && floats && doubles && e == MixedArguments.class && p == "text", "arguments");
        return s;
    }

    /** Every method that reaches this is hot with it, so cold callers spell the call out themselves. */
    static double pass(Taker taker, int a) {
        return taker.take(a, a + 0.1, Long.MIN_VALUE + a, a + 0.25f, MixedArguments.class, (byte) -a, a + 0.2,
                (char) ~a, a + 0.5f, (short) (a * -77), a + 0.3, a % 2 == 0, a + 0.75f, (long) a << 33, a + 0.4,
                "text", -a - 0.25f, -a, a + 0.6, -a - 0.5f, ~(long) a);
    }

    static void callOnceFromInterpreter(Taker taker) {
        double result = taker.take(1, 1 + 0.1, Long.MIN_VALUE + 1, 1.25f, MixedArguments.class, (byte) -1, 1 + 0.2,
                (char) ~1, 1.5f, (short) -77, 1 + 0.3, false, 1.75f, 1L << 33, 1 + 0.4, "text", -1.25f, -1, 1 + 0.6,
                -1.5f, ~1L);
        Check.same(result, 1 + 0.6, "from the interpreter");
    }

    static void results(Results results, int a) {
        Check.eq(results.asByte(a), (byte) a, "byte");
        Check.eq(results.asChar(-a), (char) -a, "char");
        Check.eq(results.asLong(a), (long) -a << 31, "long");
        Check.same(results.asFloat(a), a / 3f, "float");
        Check.that(results.self() == results, "reference");
    }

    static class Results {
        byte asByte(int a) { return (byte) a; }
        char asChar(int a) { return (char) a; }
        long asLong(int a) { return (long) -a << 31; }
        float asFloat(int a) { return a / 3f; }
        Object self() { return this; }
    }

    static class ColdResults extends Results {
        @Override byte asByte(int a) { return super.asByte(a); }
        @Override char asChar(int a) { return super.asChar(a); }
        @Override long asLong(int a) { return super.asLong(a); }
        @Override float asFloat(int a) { return super.asFloat(a); }
        @Override Object self() { return this; }
    }

    public static void main(String[] args) {
        // So many classes keep the call in `pass` from being inlined.
        List<Taker> hot = List.of(MixedArguments::check, MixedArguments::check, MixedArguments::check,
                MixedArguments::check, MixedArguments::check);
        Results plain = new Results();
        for (int a = 0; a < WARM; a++) {
            Check.same(pass(hot.get(a % hot.size()), a), a + 0.6, "between compiled methods");
            results(plain, a);
        }
        hot.forEach(MixedArguments::callOnceFromInterpreter);
        Taker cold = MixedArguments::check;
        Results coldResults = new ColdResults();
        for (int a = 0; a < WARM; a++) {
            Check.same(pass(cold, a), a + 0.6, "into a method that starts out interpreted");
            results(coldResults, a);
        }
        Check.passed();
    }
}

// A frame that deoptimizes on return from an allocation's slow path keeps the longs that only its state needs.
// options: -Xbatch -XX:CompileThreshold=200 -XX:+IgnoreUnrecognizedVMOptions -XX:DeoptimizeEvery=2
public class DeoptInSlowPaths {
    /** Too long to be allocated inline. */
    static final int LENGTH = 5000;

    /** Compiled code folds the sum away, so only the interpreter reads the values: one for each free register. */
    static long cancelOut(long seed) {
        long a = seed * 3, b = seed * 5, c = seed * 7, d = seed * 9, e = seed * 11, f = seed * 13, g = seed * 15,
                h = seed * 17, i = seed * 19, j = seed * 21, k = seed * 23, l = seed * 25;
        Check.sink = new byte[LENGTH];
        return a + b + c + d + e + f + g + h + i + j + k + l - seed * 168;
    }

    public static void main(String[] args) {
        for (long seed = 1; seed < 2000; seed++) Check.eq(cancelOut(seed << 32), 0, "the sum");
        Check.passed();
    }
}

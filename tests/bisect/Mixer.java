import java.util.function.IntUnaryOperator;

/** Several hot methods, of which one shifts a negative number to the right, and one looks for overflow. */
public class Mixer {
    static int scale(int x) {
        return x * 31 + 7;
    }

    static long mix(long x) {
        return x + (1L << 62) < x ? x : x * 3;
    }

    static int mix(int x) {
        return x ^ (x >>> 13);
    }

    public static void main(String[] args) {
        IntUnaryOperator step = Mixer::scale;
        int x = 1;
        for (int i = 0; i < 6000; i++) x = (int) (mix((long) mix(step.applyAsInt(x)) << 32) >> 32);
        System.out.println(x);
    }
}

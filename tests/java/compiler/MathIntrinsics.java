// The arithmetic intrinsics at their edge values.
// options: -Xbatch -XX:CompileThreshold=200
public class MathIntrinsics {
    static final int[] INTS = {5, 0, -1, 1, 0x80, 0x8001, 0x12345678, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final long[] LONGS = {5, 0, -1, 1, 1L << 31, 1L << 32, 0x123456789abcdefL, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] DOUBLES = {2.25, 0.0, -0.0, -0.5, 2.5, -3.5, 0.49999999999999994, 0x1p52 + 1,
            Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};

    static Object ofInts(int a, int b) {
        return new int[] {Math.min(a, b), Math.max(a, b), Math.abs(a), StrictMath.min(a, b), StrictMath.abs(b),
                Integer.bitCount(a), Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a),
                Integer.reverseBytes(a), Short.reverseBytes((short) a), Character.reverseBytes((char) a)};
    }

    static Object ofLongs(long a, long b) {
        return new long[] {Math.min(a, b), Math.max(a, b), Math.abs(a), Math.multiplyHigh(a, b),
                StrictMath.multiplyHigh(b, b), Long.bitCount(a), Long.numberOfLeadingZeros(a),
                Long.numberOfTrailingZeros(a), Long.reverseBytes(a)};
    }

    static final long NAN_BITS = 0x7ff8000000000000L;
    static double nan = Double.NaN;

    static Object ofDoubles(double a, double b) {
        return new double[] {Math.min(a, b), Math.max(a, b), Math.abs(a), Math.sqrt(a), Math.floor(a), Math.ceil(a),
                Math.rint(a), StrictMath.sqrt(b), StrictMath.floor(b), StrictMath.ceil(b), StrictMath.rint(b),
                Math.signum(a), Math.signum((float) a), Math.max(a, b) + Math.min(b, a), Math.min(a, b) * Math.max(a, b),
                Math.min(Math.max(a, b), Math.min(a, b))};
    }

    static Object ofFloats(float a, float b) {
        return new float[] {Math.min(a, b), Math.max(a, b), Math.abs(a), StrictMath.max(a, b),
                (float) Math.floor(a), (float) Math.ceil(b), (float) Math.rint(a + b), (float) Math.sqrt(a - b)};
    }

    /** Long enough for vectors, with two edge values among numbers that lose to them. */
    static void extremes(double a, double b, int place) {
        double[] doubles = new double[150];
        float[] floats = new float[doubles.length];
        for (int sign = -1; sign <= 1; sign += 2) {
            for (int i = 0; i < doubles.length; i++) {
                doubles[i] = i == place ? a : i == (place * 7 + 1) % doubles.length ? b : sign * Double.POSITIVE_INFINITY;
                floats[i] = (float) doubles[i];
            }
            Check.same(sign > 0 ? least(doubles) : greatest(doubles), sign > 0 ? Math.min(a, b) : Math.max(a, b), "doubles");
            Check.same(sign > 0 ? least(floats) : greatest(floats), (float) (sign > 0 ? Math.min(a, b) : Math.max(a, b)), "floats");
        }
    }

    static double least(double[] all) {
        double result = all[0];
        for (double each : all) result = Math.min(result, each);
        return result;
    }

    static double greatest(double[] all) {
        double result = all[0];
        for (double each : all) result = Math.max(result, each);
        return result;
    }

    static float least(float[] all) {
        float result = all[0];
        for (float each : all) result = Math.min(result, each);
        return result;
    }

    static float greatest(float[] all) {
        float result = all[0];
        for (float each : all) result = Math.max(result, each);
        return result;
    }

    public static void main(String[] args) {
        int ints = INTS.length, longs = LONGS.length, doubles = DOUBLES.length;
        Tiers.agree("ints", ints * ints, i -> ofInts(INTS[i % ints], INTS[i / ints]));
        Tiers.agree("longs", longs * longs, i -> ofLongs(LONGS[i % longs], LONGS[i / longs]));
        Tiers.agree("doubles", doubles * doubles, i -> ofDoubles(DOUBLES[i % doubles], DOUBLES[i / doubles]));
        Tiers.agree("floats", doubles * doubles,
                i -> ofFloats((float) DOUBLES[i % doubles], (float) DOUBLES[i / doubles]));

        double[] others = {-1.1, 2.7};
        Tiers.give("the bits of a NaN", i -> Double.doubleToRawLongBits(
                i < 2 ? Math.min(nan, others[i]) : Math.max(others[i - 2], nan)), NAN_BITS, NAN_BITS, NAN_BITS, NAN_BITS);

        double[] nans = {Double.longBitsToDouble(-1), Double.longBitsToDouble(0xfff0000000000001L), Double.longBitsToDouble(Long.MAX_VALUE)};
        for (int i = 0; i < 4 * doubles * doubles; i++) {
            extremes(DOUBLES[i % doubles], DOUBLES[i / doubles % doubles], i % 150);
            extremes(DOUBLES[i % doubles], nans[i % nans.length], i % 150);
        }
        Tiers.agree("squares", doubles, i -> Math.pow(DOUBLES[i], 2));
        Tiers.agree("roots", doubles, i -> Math.pow(DOUBLES[i], 0.5));

        double[][] triples = {{2, 3, 4}, {1 + 0x1p-30, 1 - 0x1p-30, -1}, {Double.MAX_VALUE, 2, -Double.MAX_VALUE},
                {-0.0, 1, -0.0}, {0, Double.POSITIVE_INFINITY, 1}};
        Tiers.give("fma", i -> Math.fma(triples[i][0], triples[i][1], triples[i][2]),
                10.0, -0x1p-60, Double.MAX_VALUE, -0.0, Double.NaN);
        float[][] floats = {{2, 3, 4}, {1 + 0x1p-20f, 1 - 0x1p-20f, -1}};
        Tiers.give("float fma", i -> Math.fma(floats[i][0], floats[i][1], floats[i][2]), 10f, -0x1p-40f);

        int[] floatBits = {0x3f800000, 0x80000000, 1, 0xffc00123};
        Tiers.give("float from bits", i -> Float.intBitsToFloat(floatBits[i]), 1f, -0f, Float.MIN_VALUE, Float.NaN);
        Tiers.give("float to bits", i -> Float.floatToRawIntBits(Float.intBitsToFloat(floatBits[i])),
                0x3f800000, 0x80000000, 1, 0xffc00123);
        long[] doubleBits = {0x3ffL << 52, Long.MIN_VALUE, 1, -2};
        Tiers.give("double from bits", i -> Double.longBitsToDouble(doubleBits[i]),
                1.0, -0.0, Double.MIN_VALUE, Double.NaN);
        Tiers.give("double to bits", i -> Double.doubleToRawLongBits(Double.longBitsToDouble(doubleBits[i])),
                0x3ffL << 52, Long.MIN_VALUE, 1L, -2L);
        Check.passed();
    }
}

// The small natives that the VM provides itself: bit casts, square roots, fused multiply-add and clocks.
import java.time.Instant;

public class LeafNatives {
    public static void main(String[] args) {
        Check.eq(Float.floatToRawIntBits(Float.intBitsToFloat(0xffc01234)), 0xffc01234, "NaN's payload, float");
        Check.eq(Double.doubleToRawLongBits(-0.0), Long.MIN_VALUE, "negative zero");
        Check.same(Double.longBitsToDouble(1), Double.MIN_VALUE, "smallest double");
        Check.same(Math.sqrt(2), 1.4142135623730951, "sqrt");
        Check.same(StrictMath.sqrt(-0.0), -0.0, "sqrt of negative zero");
        Check.same(Math.sqrt(-1), Double.NaN, "sqrt of a negative");
        Check.same(Math.fma(0.1, 10, -1), 0x1p-54, "one rounding, double");
        Check.same(Math.fma(0.1f, 10f, -1f), 0x1p-26, "one rounding, float");
        Check.eq(Math.multiplyHigh(Long.MIN_VALUE, 3), -2, "high half");

        long first = System.nanoTime();
        Check.that(System.nanoTime() - first >= 0, "monotonic clock");
        Check.that(Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 3_600_000, "wall clocks agree");
        Check.passed();
    }
}

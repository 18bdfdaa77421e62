// compress, expand and the unsigned operations of Integer and Long agree with plain loops and BigInteger.
// options: -Xbatch -XX:CompileThreshold=400
import java.math.BigInteger;
import java.util.Random;

public class BitMoves {
    static void moves(long value, long mask) {
        long gathered = 0, scattered = 0;
        for (int bit = 0, next = 0; bit < Long.SIZE; bit++) {
            if ((mask >>> bit & 1) == 0) continue;
            gathered |= (value >>> bit & 1) << next;
            scattered |= (value >>> next++ & 1) << bit;
        }
        Check.eq(Long.compress(value, mask), gathered, "Long.compress");
        Check.eq(Long.expand(value, mask), scattered, "Long.expand");
        long kept = (1L << Integer.bitCount((int) mask)) - 1;
        Check.eq(Integer.compress((int) value, (int) mask), (int) (gathered & kept), "Integer.compress");
        Check.eq(Integer.expand((int) value, (int) mask), (int) scattered, "Integer.expand");
    }

    static void unsigned(long left, long right) {
        BigInteger one = new BigInteger(Long.toHexString(left), 16), other = new BigInteger(Long.toHexString(right), 16);
        Check.eq(Math.unsignedMultiplyHigh(left, right), one.multiply(other).shiftRight(Long.SIZE).longValue(), "product");
        if (right == 0) return;
        Check.eq(Long.divideUnsigned(left, right), one.divide(other).longValue(), "quotient");
        Check.eq(Long.remainderUnsigned(left, right), one.mod(other).longValue(), "remainder");
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long[] edges = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE};
        for (int i = 0; i < 3000; i++) {
            long left = i % 2 == 0 ? random.nextLong() : edges[random.nextInt(edges.length)];
            long right = i % 3 == 0 ? random.nextLong() : edges[random.nextInt(edges.length)];
            moves(left, right);
            unsigned(left, right);
        }
        Check.passed();
    }
}

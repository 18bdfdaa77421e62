// Vectors are right where they become objects, enter a running loop, change their species, or meet an exception.
// options: --add-modules=jdk.incubator.vector -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=50 -XX:CompileOnly=*Kernel*::*
import static jdk.incubator.vector.VectorOperators.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.*;

public class VectorEscapes {
    static final VectorSpecies<Integer> S = IntVector.SPECIES_256, NARROW = IntVector.SPECIES_128;
    static final int[] VALUES = IntStream.range(0, 64).toArray();
    static final int SUM = 63 * 64 / 2, WARM_UP = 200;

    record Pair(IntVector low, IntVector high) {}

    static final class Kernels {
        static IntVector field;

        static IntVector addAll(IntVector sum, int[] values, int end) {
            for (int i = 0; i < end; i += S.length()) sum = sum.add(IntVector.fromArray(S, values, i));
            return sum;
        }

        static int sumUntilFailure(int[] values, int end) {
            IntVector sum = IntVector.zero(S);
            try {
                for (int i = 0; i < end; i += S.length()) sum = sum.add(IntVector.fromArray(S, values, i));
            } catch (IndexOutOfBoundsException e) {
                return -sum.reduceLanes(ADD);
            }
            return sum.reduceLanes(ADD);
        }

        /** Runs once, so its loops are entered from the interpreter. Returns whether the later passes made garbage. */
        static boolean longLoop(IntVector sum, int passes) {
            long before = 0;
            for (int round = 0; round < 3; round++) {
                before = Trial.used();
                for (int i = 0; i < passes; i++) sum = sum.add(IntVector.fromArray(S, VALUES, i & 31));
            }
            boolean hasAllocated = Trial.used() != before;
            field = sum;
            return hasAllocated;
        }

        static void keepSome(List<IntVector> kept, int mask) {
            IntVector sum = IntVector.zero(S);
            for (int i = 0; i < 8; i++) {
                sum = sum.add(1);
                if ((mask >> i & 1) != 0) kept.add(sum);
            }
            field = sum;
            kept.add(sum);
        }

        static int pairs(int[] values, int surprisingIndex) {
            Pair pair = new Pair(IntVector.broadcast(S, 1000), IntVector.broadcast(S, -1000));
            for (int i = 0; i < values.length; i += S.length()) {
                IntVector next = IntVector.fromArray(S, values, i);
                pair = new Pair(pair.low.min(next), pair.high.max(next));
                if (i == surprisingIndex) Check.sink = pair;
            }
            return pair.high.sub(pair.low).reduceLanes(ADD);
        }

        static int changing(int narrowAt, int nullAt) {
            IntVector vector = IntVector.zero(S);
            for (int i = 0; i < 8; i++) {
                vector = vector == null ? IntVector.zero(S) : vector.add(1);
                if (i == narrowAt) vector = IntVector.zero(NARROW);
                if (i == nullAt) vector = null;
            }
            return vector.reduceLanes(ADD);
        }

        static int either(boolean isOwn, IntVector given) {
            IntVector vector = isOwn ? IntVector.fromArray(S, VALUES, 0) : given;
            return vector == null ? -1 : vector.reduceLanes(ADD);
        }

        static int locked(int surprise) {
            IntVector vector = IntVector.fromArray(S, VALUES, 0);
            synchronized (vector) {
                return (surprise > 0 && Thread.holdsLock(vector) ? 100 : 0) + vector.reduceLanes(ADD);
            }
        }

        /** The elements are read again after each kind of store. */
        static int storesBetweenLoads(int[] array) {
            int sum = 0;
            for (int i = 1; i <= 4; i++) {
                IntVector.broadcast(S, i).intoArray(array, 0);
                sum += array[3];
                IntVector.broadcast(S, 10 * i).intoArray(array, 0, VALUES, 0);
                sum += array[3];
                array[2] = 100;
                sum += IntVector.fromArray(S, array, 0).lane(2);
            }
            return sum;
        }

        /** The library has the only code for EXP and for the text. */
        static String inJava(double[] values) {
            DoubleVector sum = DoubleVector.zero(DoubleVector.SPECIES_128);
            for (int i = 0; i < values.length; i += 2)
                sum = sum.add(DoubleVector.fromArray(DoubleVector.SPECIES_128, values, i).neg().lanewise(EXP));
            return sum.toString();
        }

        static int divideAndBlend(int divisor, Vector<Integer> other, VectorMask<Integer> mask) {
            return IntVector.fromArray(S, VALUES, 8).div(divisor).blend(other, mask).reduceLanes(ADD);
        }

        static void otherArrays(char[] text, boolean[] flags) {
            ShortVector.fromCharArray(ShortVector.SPECIES_128, text, 0).add((short) 1).intoCharArray(text, 8);
            ByteVector.fromBooleanArray(ByteVector.SPECIES_64, flags, 0).add((byte) 3).intoBooleanArray(flags, 8);
        }
    }

    static void warm(Runnable check) { for (int i = 0; i < WARM_UP; i++) check.run(); }

    static void loops() {
        warm(() -> Check.eq(Kernels.addAll(IntVector.broadcast(S, 1), VALUES, 64).reduceLanes(ADD), SUM + 8, "from an argument"));
        Check.eq(Kernels.addAll(null, VALUES, 0), null, "null passes through");
        Check.eq(Kernels.addAll(IntVector.zero(NARROW), VALUES, 0).species(), NARROW, "another species passes through");
        Check.thrown(ClassCastException.class, () -> Kernels.addAll(IntVector.zero(NARROW), VALUES, 8));

        warm(() -> Check.eq(Kernels.sumUntilFailure(VALUES, 64), SUM, "within bounds"));
        int[] shorter = Arrays.copyOf(VALUES, 63);
        warm(() -> Check.eq(Kernels.sumUntilFailure(shorter, 64), -55 * 56 / 2, "one short"));
        Check.eq(Kernels.sumUntilFailure(new int[3], 8), 0, "shorter than a vector");

        int passes = 32 * 200;
        boolean hasAllocated = Kernels.longLoop(IntVector.zero(S), passes);
        Check.that(!hasAllocated || !Trial.IS_GARBAGE_FREE, "a loop that was entered allocates");
        Check.eq(Kernels.field.lane(1), 3 * passes / 32 * (32 * 33 / 2), "a loop that was entered");

        warm(() -> Check.eq(Kernels.changing(-1, -1), 64, "one species"));
        warm(() -> Check.eq(Kernels.changing(4, -1), 12, "a second species"));
        warm(() -> Check.eq(Kernels.changing(-1, 2), 32, "null on the way"));
    }

    static void keep(int mask) {
        List<IntVector> kept = new ArrayList<>();
        Kernels.keepSome(kept, mask);
        List<IntVector> expected = IntStream.rangeClosed(0, 8).filter(i -> i == 8 || (mask >> i & 1) != 0)
            .mapToObj(i -> IntVector.broadcast(S, Math.min(i + 1, 8))).toList();
        Check.eq(kept, expected, "kept vectors");
        Check.eq(Kernels.field, IntVector.broadcast(S, 8), "the vector in a field");
    }

    static void objects() {
        warm(() -> keep(0));
        warm(() -> keep(Trial.RANDOM.nextInt(256)));

        warm(() -> Check.eq(Kernels.pairs(VALUES, -1), 8 * 56, "vectors in a record"));
        Check.eq(Kernels.pairs(VALUES, 16), 8 * 56, "a record that escapes");
        Check.eq(Check.sink, new Pair(IntVector.fromArray(S, VALUES, 0), IntVector.fromArray(S, VALUES, 16)), "that record");

        warm(() -> Check.eq(Kernels.either(true, null) + Kernels.either(false, IntVector.broadcast(S, 2)), 28 + 16, "either"));
        Check.eq(Kernels.either(false, IntVector.broadcast(NARROW, 2)), 8, "either, of another species");
        Check.eq(Kernels.either(false, null), -1, "either, or null");

        warm(() -> Check.eq(Kernels.locked(0), 28, "locked"));
        Check.eq(Kernels.locked(1), 128, "locked, and deoptimized");
        warm(() -> Check.eq(Kernels.inJava(new double[6]), "[3.0, 3.0]", "operations in Java"));
    }

    static void failures() {
        IntVector ones = IntVector.broadcast(S, 1);
        VectorMask<Integer> first = VectorMask.fromLong(S, 1);
        Runnable usual = () -> Check.eq(Kernels.divideAndBlend(4, ones, first), 19, "no failure");
        warm(usual);
        warm(() -> {
            Check.thrown(ArithmeticException.class, () -> Kernels.divideAndBlend(0, ones, first));
            Check.thrown(NullPointerException.class, () -> Kernels.divideAndBlend(4, null, first));
            if (Check.RELEASE == 17) Check.thrown(NullPointerException.class, () -> Kernels.divideAndBlend(4, ones, null));
            else Check.eq(Kernels.divideAndBlend(4, ones, null), 8, "the library takes a null mask for a full one");
            Check.thrown(ClassCastException.class, () -> Kernels.divideAndBlend(4, ones, NARROW.maskAll(true)));
            usual.run();
        });
    }

    static void arrays() {
        warm(() -> Check.eq(Kernels.storesBetweenLoads(new int[8]), 10 + 100 + 400, "loads after stores"));
        warm(() -> {
            char[] text = "abcdefg\uffff........".toCharArray();
            boolean[] flags = new boolean[16];
            flags[1] = true;
            Kernels.otherArrays(text, flags);
            Check.eq(new String(text, 8, 8), "bcdefgh\0", "characters");
            for (int i = 0; i < 8; i++) Check.eq(flags[8 + i], i != 1, "booleans");
        });
    }

    public static void main(String[] args) {
        loops();
        objects();
        arrays();
        failures();
        Check.passed();
    }
}

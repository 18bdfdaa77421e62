// Unsafe's copies and fills are exact at every size, alignment and overlap, and tear no aligned element.
// options: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

public class UnsafeCopies {
    static final Unsafe U = Unsafe.getUnsafe();
    static final long BYTES = ArrayBase.of(byte[].class), LONGS = ArrayBase.of(long[].class);
    static volatile boolean done;

    static byte[] numbered() {
        byte[] bytes = new byte[128];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) i;
        return bytes;
    }

    static void checkCopy(int from, int to, int size) {
        byte[] got = numbered(), want = numbered();
        U.copyMemory(got, BYTES + from, got, BYTES + to, size);
        System.arraycopy(want, from, want, to, size);
        Check.that(Arrays.equals(got, want), "copy");
        U.setMemory(got, BYTES + to, size, (byte) -2);
        Arrays.fill(want, to, to + size, (byte) -2);
        Check.that(Arrays.equals(got, want), "fill");
    }

    static void checkSwap(int from, int to, int width) {
        byte[] got = numbered(), want = numbered();
        U.copySwapMemory(got, BYTES + from, got, BYTES + to, 40, width);
        for (int i = 0; i < 40; i++) want[to + i] = (byte) (from + (i ^ (width - 1)));
        Check.that(Arrays.equals(got, want), "swapping copy");
    }

    static void checkNativeMemory() {
        long memory = U.allocateMemory(128);
        U.copyMemory(numbered(), BYTES, null, memory, 128);
        memory = U.reallocateMemory(memory, 1 << 20);
        Check.eq(U.getByte(memory + 127), 127, "kept by reallocation");
        U.freeMemory(memory);
        Check.thrown(OutOfMemoryError.class, () -> U.allocateMemory(1L << 60));
    }

    static void checkTearing() {
        long[] shared = new long[4096], zeros = new long[4096];
        Thread writer = Check.start(() -> {
            for (int i = 0; i < 2000; i++) {
                U.setMemory(shared, LONGS + 8, 8 * 4095, (byte) -1);
                U.copyMemory(zeros, LONGS, shared, LONGS + 8, 8 * 4095);
            }
            done = true;
        });
        for (int i = 0; !done; i++) {
            long element = U.getLongVolatile(shared, LONGS + 8 * (i & 4095));
            Check.that(element == 0 || element == -1, "whole element");
        }
        Check.run(writer::join);
    }

    public static void main(String[] args) {
        int[] places = {0, 1, 2, 4, 8, 9, 16, 24};
        for (int from : places) {
            for (int to : places) {
                for (int size = 0; size <= 100; size++) checkCopy(from, to, size);
                for (int width = 2; width <= 8; width *= 2) checkSwap(from, to, width);
            }
        }
        checkNativeMemory();
        checkTearing();
        Check.passed();
    }
}

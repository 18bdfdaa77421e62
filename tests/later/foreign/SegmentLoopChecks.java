// Hot loops over segments still notice the end, a bad alignment, and stores through another view.
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;

public class SegmentLoopChecks {
    static final int LENGTH = 100;

    static void number(MemorySegment segment, long from, long to) {
        for (long offset = from; offset < to; offset += 4) segment.set(JAVA_INT, offset, (int) offset + 1);
    }

    static long sum(MemorySegment segment, int start, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += segment.get(JAVA_INT, start + 4 * i);
        return sum;
    }

    /** The segment is a view of the array. */
    static void increase(MemorySegment segment, int[] array) {
        for (int i = 0; i < LENGTH; i++) segment.setAtIndex(JAVA_INT, 0, array[0] + 1);
    }

    static void round(MemorySegment segment) {
        number(segment, 0, 4 * LENGTH);
        Check.eq(sum(segment, 0, LENGTH), 2 * LENGTH * (LENGTH - 1) + LENGTH, "the sum");
        int[] array = {0};
        increase(MemorySegment.ofArray(array), array);
        Check.eq(array[0], LENGTH, "through a view");
    }

    public static void main(String[] args) {
        MemorySegment whole = Arena.ofAuto().allocate(4 * LENGTH + 8, 8), segment = whole.asSlice(0, 4 * LENGTH);
        Check.hot(() -> round(segment));
        segment.fill((byte) 0);
        Check.thrown(IndexOutOfBoundsException.class, () -> number(segment, 0, 4 * LENGTH + 1));
        Check.eq(whole.getAtIndex(JAVA_INT, LENGTH - 1), 4 * LENGTH - 3, "the last store");
        Check.eq(whole.getAtIndex(JAVA_INT, LENGTH), 0, "past the end");
        Check.eq(sum(segment, 2, 0), 0, "no access, so no check");
        Check.thrown(IllegalArgumentException.class, () -> sum(segment, 2, 10));
        Check.thrown(IndexOutOfBoundsException.class, () -> sum(segment, -4, 10));
        Check.thrown(RuntimeException.class, () -> number(segment.asReadOnly(), 0, 4));
        Check.passed();
    }
}

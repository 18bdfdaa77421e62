import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;

/** Loops over the ints of a MemorySegment. */
public class SegmentLoops {
    static long sum(MemorySegment segment, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += segment.getAtIndex(JAVA_INT, i);
        return sum;
    }

    static long sumByOffset(MemorySegment segment, int count) {
        int sum = 0;
        for (long offset = 0, end = 4L * count; offset < end; offset += 4) sum += segment.get(JAVA_INT, offset);
        return sum;
    }

    static long increase(MemorySegment segment, int count) {
        for (int i = 0; i < count; i++) segment.setAtIndex(JAVA_INT, i, segment.getAtIndex(JAVA_INT, i) + 1);
        return 0;
    }

    static long copy(MemorySegment segment, int count) {
        for (int i = 0; i < count; i++) MemorySegment.copy(segment, i & 63, segment, 1024, 256);
        return 0;
    }

    static long allocate(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try (Arena arena = Arena.ofConfined()) { sum += arena.allocate(32).get(JAVA_INT, 0); }
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        MemorySegment segment = Arena.ofShared().allocate(JAVA_INT, Steps.COUNT);
        Steps.measure("Summing a segment by an int index", count -> sum(segment, count));
        Steps.measure("Summing a segment by a long offset", count -> sumByOffset(segment, count));
        Steps.measure("Updating a segment", count -> increase(segment, count));
        Steps.measure("Copying 256 bytes of a segment", count -> copy(segment, count));
        Steps.measure("A confined arena with one allocation", SegmentLoops::allocate);
    }
}

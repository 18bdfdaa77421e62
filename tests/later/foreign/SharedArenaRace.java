// Threads in hot loops over a shared arena's memory stop with an exception when it is closed, and never see it after.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.util.List;
import java.util.concurrent.CountDownLatch;

public class SharedArenaRace {
    static final int LENGTH = 1 << 16, ALIVE = 1, FREED = 1000;
    static final MemorySegment MEMORY = Arena.global().allocate(4L * LENGTH, 8);

    /** Nothing in these loops makes compiled code look at the arena again. */
    static void read(MemorySegment segment, int passes) {
        for (int pass = 0; pass < passes; pass++) {
            int sum = 0;
            for (int i = 0; i < LENGTH; i++) sum += segment.getAtIndex(JAVA_INT, i);
            if (sum != ALIVE * LENGTH) throw new AssertionError("a read after the close");
        }
    }

    static void write(MemorySegment segment, int passes) {
        for (int pass = 0; pass < passes; pass++)
            for (long i = 0; i < LENGTH; i++) segment.setAtIndex(JAVA_INT, i, ALIVE);
    }

    static void copy(MemorySegment segment, int passes) {
        for (int pass = 0; pass < passes; pass++) MemorySegment.copy(segment, 0, segment, 2L * LENGTH, 2L * LENGTH);
    }

    static void access(int way, MemorySegment segment, int passes) {
        switch (way) {
            case 0 -> read(segment, passes);
            case 1 -> write(segment, passes);
            default -> copy(segment, passes);
        }
    }

    static MemorySegment filled(int value) {
        int[] values = new int[LENGTH];
        java.util.Arrays.fill(values, value);
        return MemorySegment.ofArray(values);
    }

    /** Before JDK 22 a close may be refused. */
    static void close(Arena arena) {
        while (arena.scope().isAlive()) {
            try { arena.close(); } catch (IllegalStateException e) { Check.that(Foreign.IS_21, "refused: " + e); }
        }
    }

    static void race(MemorySegment alive, MemorySegment freed) throws InterruptedException {
        Arena arena = Arena.ofShared();
        MemorySegment segment = MEMORY.copyFrom(alive).reinterpret(arena, unused -> MEMORY.copyFrom(freed));
        CountDownLatch started = new CountDownLatch(3);
        List<Thread> threads = Check.start(3, way -> {
            started.countDown();
            Check.thrown(IllegalStateException.class, () -> { while (true) access(way, segment, Integer.MAX_VALUE); });
        });
        started.await();
        Thread.sleep(3);
        close(arena);
        Check.join(threads);
        Check.eq(MEMORY.mismatch(freed), -1, "a write after the close");
    }

    public static void main(String[] args) throws InterruptedException {
        MemorySegment alive = filled(ALIVE), freed = filled(FREED);
        try (Arena arena = Arena.ofShared()) {
            MemorySegment segment = MEMORY.copyFrom(alive).reinterpret(arena, null);
            Check.hot(() -> { for (int way = 0; way < 3; way++) access(way, segment, 2); });
        }
        Check.hot(() -> race(alive, freed));
        Check.passed();
    }
}

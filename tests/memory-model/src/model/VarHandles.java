package model;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

public class VarHandles {
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
    static final VarHandle OBJECTS = MethodHandles.arrayElementVarHandle(Object[].class);

    @JCStressTest @State
    @Outcome(id = "., 1, 0", expect = FORBIDDEN, desc = "The flag came without its data")
    @Outcome(expect = ACCEPTABLE)
    public static class ReleaseAndAcquire {
        final int[] flag = new int[1];
        int data;

        @Actor public void writer() { data = 1; INTS.setRelease(flag, 0, 1); }
        @Actor public void reader(III_Result result) {
            int before = data, seen = (int) INTS.getAcquire(flag, 0), after = data;
            result.r1 = before;
            result.r2 = seen;
            result.r3 = after;
        }
    }

    @JCStressTest @State
    @Outcome(id = "1, 0", expect = FORBIDDEN, desc = "A later read saw an older value")
    @Outcome(expect = ACCEPTABLE)
    public static class OpaqueOrder {
        final int[] cell = new int[1];

        @Actor public void writer() { INTS.setOpaque(cell, 0, 1); }
        @Actor public void reader(II_Result result) {
            result.r1 = (int) INTS.getOpaque(cell, 0);
            result.r2 = (int) INTS.getOpaque(cell, 0);
        }
    }

    @JCStressTest @State
    @Outcome(id = "0, 0", expect = FORBIDDEN, desc = "A load passed a full fence")
    @Outcome(expect = ACCEPTABLE)
    public static class FullFence {
        int x, y;

        @Actor public void one(II_Result result) { x = 1; VarHandle.fullFence(); result.r1 = y; }
        @Actor public void other(II_Result result) { y = 1; VarHandle.fullFence(); result.r2 = x; }
    }

    @JCStressTest @State
    @Outcome(id = "0, 0", expect = FORBIDDEN, desc = "A load passed a volatile store")
    @Outcome(expect = ACCEPTABLE)
    public static class VolatileElements {
        final int[] cells = new int[2];

        @Actor public void one(II_Result result) { INTS.setVolatile(cells, 0, 1); result.r1 = (int) INTS.getVolatile(cells, 1); }
        @Actor public void other(II_Result result) { INTS.setVolatile(cells, 1, 1); result.r2 = (int) INTS.getVolatile(cells, 0); }
    }

    @JCStressTest @State
    @Outcome(id = {"true, false", "false, true"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "Both won, or neither")
    public static class OneWinner {
        final Object[] cell = new Object[1];

        @Actor public void one(ZZ_Result result) { result.r1 = OBJECTS.compareAndSet(cell, 0, null, new Object()); }
        @Actor public void other(ZZ_Result result) { result.r2 = OBJECTS.compareAndSet(cell, 0, null, new Object()); }
    }

    @JCStressTest @State
    @Outcome(id = "2, 1", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "An update was lost")
    public static class ByteUpdates {
        final byte[] bytes = new byte[2];

        @Actor public void one() { BYTES.getAndAdd(bytes, 0, (byte) 1); }
        @Actor public void other() { bytes[1] = 1; BYTES.getAndAdd(bytes, 0, (byte) 1); }
        @Arbiter public void judge(II_Result result) { result.r1 = bytes[0]; result.r2 = bytes[1]; }
    }
}

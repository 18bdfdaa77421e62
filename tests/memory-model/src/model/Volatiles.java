package model;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

public class Volatiles {
    @JCStressTest @State
    @Outcome(id = "0, 0", expect = FORBIDDEN, desc = "A load passed a store")
    @Outcome(expect = ACCEPTABLE)
    public static class StoreThenLoad {
        volatile int x, y;

        @Actor public void one(II_Result result) { x = 1; result.r1 = y; }
        @Actor public void other(II_Result result) { y = 1; result.r2 = x; }
    }

    @JCStressTest @State
    @Outcome(id = "0, 0", expect = FORBIDDEN, desc = "A load passed a store of a reference")
    @Outcome(expect = ACCEPTABLE)
    public static class StoreThenLoadReferences {
        volatile Object x, y;

        @Actor public void one(II_Result result) { x = this; result.r1 = y == null ? 0 : 1; }
        @Actor public void other(II_Result result) { y = this; result.r2 = x == null ? 0 : 1; }
    }

    /** The first read of `data` invites a compiler to use it again. */
    @JCStressTest @State
    @Outcome(id = "., 1, 0", expect = FORBIDDEN, desc = "The flag came without its data")
    @Outcome(expect = ACCEPTABLE)
    public static class Publication {
        int data;
        volatile int flag;

        @Actor public void writer() { data = 1; flag = 1; }
        @Actor public void reader(III_Result result) {
            int before = data, seen = flag, after = data;
            result.r1 = before;
            result.r2 = seen;
            result.r3 = after;
        }
    }

    @JCStressTest @State
    @Outcome(id = {"0", "-1"}, expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "Torn")
    public static class WholeLongs {
        volatile long x;

        @Actor public void writer() { x = -1; }
        @Actor public void reader(J_Result result) { result.r1 = x; }
    }

    @JCStressTest @State
    @Outcome(id = "1, 1", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN, desc = "A store undid its neighbour")
    public static class NeighbouringBytes {
        final byte[] bytes = new byte[2];

        @Actor public void one() { bytes[0] = 1; }
        @Actor public void other() { bytes[1] = 1; }
        @Arbiter public void judge(II_Result result) { result.r1 = bytes[0]; result.r2 = bytes[1]; }
    }
}

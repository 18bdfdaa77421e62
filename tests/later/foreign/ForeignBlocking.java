// While a thread is in a downcall from hot code, others collect, take its trace and invalidate its code.
// options: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.Arrays;

public class ForeignBlocking {
    static final MethodHandle ANY = Foreign.LINKER.downcallHandle(Foreign.takes(JAVA_DOUBLE, ADDRESS, JAVA_DOUBLE));
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
    static final MethodHandle FACTOR = SITE.dynamicInvoker();

    static double caller(MemorySegment function, MemorySegment argument, int n) throws Throwable {
        int[] first = {n}, second = {n + 1};
        Check.sink = first;
        Check.sink = second;
        Check.sink = null;
        double result = (double) ANY.invokeExact(function, argument, 0.25);
        return (int) FACTOR.invokeExact() * (result + first[0] + second[0]);
    }

    public static void main(String[] args) throws Throwable {
        MemorySegment weigh = SymbolLookup.loaderLookup().find("weigh").get(),
                block = SymbolLookup.loaderLookup().find("block").get();
        Arena arena = Arena.ofShared();
        MemorySegment kinds = Foreign.text(arena, ""), flag = arena.allocate(JAVA_INT);
        Check.hot(() -> { for (int n = 0; n < 1000; n++) Check.same(caller(weigh, kinds, n), 2 * n + 1, "warm"); });

        Thread blocked = Check.start(() -> Check.same(caller(block, flag, 20), 3 * 41.5, "after the call"));
        Check.until(() -> { VarHandle.fullFence(); return flag.get(JAVA_INT, 0) == 1; }, "it is in C");
        Check.churn(64);
        System.gc();
        Check.churn(64);
        Check.eq(blocked.getState(), Thread.State.RUNNABLE, "its state");
        Check.that(Arrays.toString(blocked.getStackTrace()).contains("ForeignBlocking.caller"), "its trace");
        Check.thrown(IllegalStateException.class, arena::close);
        SITE.setTarget(MethodHandles.constant(int.class, 3));
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
        flag.set(JAVA_INT, 0, 2);
        blocked.join();
        arena.close();
        Check.passed();
    }
}

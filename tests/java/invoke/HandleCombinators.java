// Combinators, mutable call sites and VarHandles.
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VolatileCallSite;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;

public class HandleCombinators {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static Object shared;
    volatile long counter;

    static double mix(int i, long j, float f, double d) { return i / j + f * d; }
    static int step(int sum, int index) { return sum + index; }

    static void combinators() throws Throwable {
        MethodHandle mix = LOOKUP.findStatic(HandleCombinators.class, "mix",
                methodType(double.class, int.class, long.class, float.class, double.class));
        MethodHandle bound = MethodHandles.insertArguments(mix, 1, 2L, 0.5f);
        MethodHandle fallback = MethodHandles.dropArguments(MethodHandles.constant(double.class, -1.0), 0, Throwable.class);
        MethodHandle guarded = MethodHandles.catchException(mix, ArithmeticException.class, fallback);
        /* Enough calls for the library to specialize each handle's form. */
        for (int i = 0; i < 300; i++) {
            Check.same((double) bound.invokeExact(2 * i, 3.0), i + 1.5, "bound");
            Check.same((double) guarded.invoke(i, i & 1, 0, 0), i % 2 == 0 ? -1 : i, "caught");
        }
        MethodHandle step = LOOKUP.findStatic(HandleCombinators.class, "step", methodType(int.class, int.class, int.class));
        Check.eq((int) MethodHandles.countedLoop(MethodHandles.constant(int.class, 5), null, step).invokeExact(), 10, "loop");
        MethodHandle wide = MethodHandles.identity(int[].class).asCollector(int[].class, 250);
        Check.eq(((int[]) wide.invokeWithArguments(Collections.nCopies(250, 7)))[249], 7, "many arguments");
    }

    static void callSites() throws Throwable {
        for (CallSite site : List.of(new MutableCallSite(methodType(int.class)), new VolatileCallSite(methodType(int.class)))) {
            MethodHandle invoker = site.dynamicInvoker();
            Check.thrown(IllegalStateException.class, () -> invoker.invoke());
            for (int value = 0; value < 3; value++) {
                site.setTarget(MethodHandles.constant(int.class, value));
                Check.eq((int) invoker.invokeExact(), value, "new target");
            }
        }
    }

    static void varHandles() throws Throwable {
        HandleCombinators holder = new HandleCombinators();
        VarHandle counter = LOOKUP.findVarHandle(HandleCombinators.class, "counter", long.class);
        Check.that(counter.compareAndSet(holder, 0L, 5L) && !counter.compareAndSet(holder, 0, 6), "compareAndSet");
        Check.eq((Object) counter.getAndAdd(holder, 2), 5L, "converted arguments and result");
        Check.eq((long) counter.toMethodHandle(VarHandle.AccessMode.GET).invokeExact(holder), 7, "as a method handle");
        LOOKUP.findStaticVarHandle(HandleCombinators.class, "shared", Object.class).setRelease(holder);
        Check.eq(shared, holder, "static field");
        VarHandle view = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
        Check.eq((short) view.get(new byte[] {0, -1, -2}, 1), -2, "view");
        VarHandle element = MethodHandles.arrayElementVarHandle(String[].class);
        Check.thrown(ClassCastException.class, () -> element.set(new String[1], 0, (Object) 1));
    }

    public static void main(String[] arguments) throws Throwable {
        combinators();
        callSites();
        varHandles();
    }
}

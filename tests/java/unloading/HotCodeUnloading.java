// Profiles and compiled code keep no other loader alive, and callers stay right as their callees come and go.
// options: -Xbatch -XX:+IgnoreUnrecognizedVMOptions -XX:CompileThreshold=200 -XX:CompileOnly=HotCodeUnloading -XX:+VerifyHeap
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.Reference;
import java.util.function.IntUnaryOperator;

public class HotCodeUnloading {
    static final int CALLS = 3000;
    static final MethodHandle IDENTITY = MethodHandles.identity(int.class);
    static final MutableCallSite SITE = new MutableCallSite(IDENTITY);
    static final MethodHandle INVOKER = SITE.dynamicInvoker();

    public abstract static class Step implements IntUnaryOperator {}

    public static class AddOne extends Step {
        static final Object CONSTANT = new int[] {1};
        @Override public int applyAsInt(int x) { return x + ((int[]) CONSTANT)[0]; }
    }

    public static class AddTwo extends Step {
        static final Object CONSTANT = new int[] {2};
        @Override public int applyAsInt(int x) { return x + ((int[]) CONSTANT)[0]; }
    }

    static int byProfile(Object step, int x) { return ((IntUnaryOperator) step).applyAsInt(x); }

    static int byHierarchy(Step step, int x) { return step.applyAsInt(x); }

    static int byConstant(int x) throws Throwable { return (int) INVOKER.invokeExact(x); }

    static void exercise(Step step, int increment) throws Throwable {
        MethodType type = MethodType.methodType(int.class, int.class);
        SITE.setTarget(MethodHandles.lookup().bind(step, "applyAsInt", type));
        int x = 0;
        for (int i = 0; i < CALLS; i++) {
            x = byConstant(byHierarchy(step, byProfile(step, x)));
            if (i == CALLS / 2) System.gc();
        }
        Check.eq(x, 3 * CALLS * increment, "the sum of the steps");
        SITE.setTarget(IDENTITY);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 6; round++) {
            int increment = 1 + round % 2;
            // The application's loader never loads these two, so each copy is the only subtype of Step.
            String name = "HotCodeUnloading$" + (increment == 1 ? "AddOne" : "AddTwo");
            Reference<?> loader = Loaders.weakly(() -> {
                ClassLoader made = new Loaders.Isolated(HotCodeUnloading.class.getClassLoader(), name);
                Check.run(() -> exercise(Loaders.instanceOf(made.loadClass(name)), increment));
                return made;
            });
            Loaders.expectGone(loader, "the loader of round " + round + " is unloaded");
        }
        Check.passed();
    }
}

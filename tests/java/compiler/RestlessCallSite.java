// A loop around a call site that keeps changing calls each new target, and does not use up the stack.
// options: -Xbatch -XX:CompileThreshold=100
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

public class RestlessCallSite {
    static final MethodHandle[] TARGETS = {MethodHandles.constant(int.class, 0), MethodHandles.constant(int.class, 1)};
    static final MutableCallSite SITE = new MutableCallSite(TARGETS[0]);
    static final MethodHandle INVOKER = SITE.dynamicInvoker();
    static final int CHANGES = 400, CALLS = 6000;

    static void callAndChange() throws Throwable {
        long sum = 0;
        for (int change = 0; change < CHANGES; change++) {
            SITE.setTarget(TARGETS[change % 2]);
            for (int i = 0; i < CALLS; i++)
                sum += (int) INVOKER.invokeExact();
        }
        Check.eq(sum, CHANGES / 2 * CALLS, "the sum of the results");
    }

    public static void main(String[] args) throws Exception {
        Thread thread = new Thread(null, () -> Check.run(RestlessCallSite::callAndChange), "small", 64 << 10);
        thread.start();
        thread.join();
    }
}

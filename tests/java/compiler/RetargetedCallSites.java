// Compiled code follows a mutable call site, a volatile one and a switch point when they change.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VolatileCallSite;

public class RetargetedCallSites {
    static final int WARM = 1500;
    static final MutableCallSite MUTABLE = new MutableCallSite(constant(0));
    static final VolatileCallSite VOLATILE = new VolatileCallSite(constant(0));
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle CALL_MUTABLE = MUTABLE.dynamicInvoker(), CALL_VOLATILE = VOLATILE.dynamicInvoker();
    static final MethodHandle CALL_GUARDED = POINT.guardWithTest(constant(1000), constant(2000));

    static MethodHandle constant(int value) { return MethodHandles.constant(int.class, value); }

    static int callAll() throws Throwable {
        return (int) CALL_MUTABLE.invokeExact() + (int) CALL_VOLATILE.invokeExact() + (int) CALL_GUARDED.invokeExact();
    }

    static void expect(int wanted) throws Throwable {
        for (int i = 0; i < WARM; i++) Check.eq(callAll(), wanted, "the present targets");
    }

    static long retargetInLoop(int period) throws Throwable {
        long sum = 0;
        for (int i = 0; i < 4 * period; i++) {
            if (i % period == 0) MUTABLE.setTarget(constant(i / period));
            sum += (int) CALL_MUTABLE.invokeExact();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        expect(1000);
        MUTABLE.setTarget(constant(1));
        expect(1001);
        VOLATILE.setTarget(constant(20));
        expect(1021);
        SwitchPoint.invalidateAll(new SwitchPoint[] {POINT});
        expect(2021);
        Check.eq(retargetInLoop(10_000), 60_000, "in a running loop");
        Check.passed();
    }
}

// The locals, operands and monitors of LiveStackFrames, interpreted and compiled.
// options: --add-opens java.base/java.lang=ALL-UNNAMED
import java.lang.reflect.Method;
import java.util.Set;

public class LiveFrames {
    static StackWalker walker;

    static Object call(String type, String name, Object receiver) throws Exception {
        Method method = Class.forName("java.lang." + type).getDeclaredMethod(name);
        method.setAccessible(true);
        return method.invoke(receiver);
    }

    static Object[] slots(Object frame, String getter) throws Exception { return (Object[]) call("LiveStackFrame", getter, frame); }

    static long bits(Object slot) throws Exception { return (long) call("LiveStackFrame$PrimitiveSlot", "longValue", slot); }

    static int inspect(boolean wanted, int round, Object lock) throws Exception {
        if (!wanted) return 0;
        Object frame = walker.walk(frames -> frames.filter(f -> f.getMethodName().equals("subject")).findFirst()).get();
        Object[] locals = slots(frame, "getLocals");
        Check.eq((int) bits(locals[1]), round, "int");
        Check.eq(bits(locals[3]), round * 0x100000001L, "long, in its second slot");
        Check.that(locals[4] == lock, "reference");
        Check.same(Double.longBitsToDouble(bits(locals[6])), round / 4.0, "double");
        Object[] operands = slots(frame, "getStack");
        Check.eq((int) bits(operands[0]), round * 3, "the operand under the call");
        Check.eq(Set.of(slots(frame, "getMonitors")), Set.of(lock, LiveFrames.class), "monitors");
        return 0;
    }

    static synchronized double subject(boolean wanted, int round, long wide, Object lock) throws Exception {
        double real = round / 4.0;
        synchronized (lock) {
            return round * 3 + inspect(wanted, round, lock) + real + wide + round + lock.hashCode();
        }
    }

    public static void main(String[] args) throws Exception {
        walker = (StackWalker) call("LiveStackFrame", "getStackWalker", null);
        Object lock = new Object();
        Check.hot(() -> {
            for (int round = 0; round < 20_000; round++)
                subject(round % 1000 == 7, round, round * 0x100000001L, lock);
        });
    }
}

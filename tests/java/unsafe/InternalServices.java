// Performance counters and agent properties.
// options: --add-exports=java.base/jdk.internal.perf=ALL-UNNAMED --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED --add-modules=java.sql
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Properties;

public class InternalServices {
    static void checkCounters() throws Exception {
        Class<?> type = Class.forName("jdk.internal.perf.Perf");
        Object perf = type.getMethod("getPerf").invoke(null);
        Method createLong = type.getMethod("createLong", String.class, int.class, int.class, long.class);
        ByteBuffer number = (ByteBuffer) createLong.invoke(perf, "test.number", 3, 1, 42L);
        Check.eq(number.order(ByteOrder.nativeOrder()).getLong(), 42, "counter");
        Throwable refusal = Check.thrown(InvocationTargetException.class, () -> createLong.invoke(perf, "test.bad", 9, 1, 0L));
        Check.that(refusal.getCause() instanceof IllegalArgumentException, "bad variability");
        ByteBuffer text = (ByteBuffer) type.getMethod("createString", String.class, int.class, int.class, String.class)
                .invoke(perf, "test.text", 1, 5, "abc");
        Check.eq(text.get(2), 'c', "text counter");
        Check.eq(type.getMethod("highResFrequency").invoke(perf), 1_000_000_000L, "ticks in a second");
    }

    static void checkAgentProperties() throws Exception {
        Class<?> type = Class.forName("jdk.internal.vm.VMSupport");
        Properties properties = (Properties) type.getMethod("getAgentProperties").invoke(null);
        Check.eq(properties.get("sun.java.command"), "InternalServices", "command");
        Check.that(properties.getProperty("sun.jvm.args").contains(" --add-modules=java.sql"), "options");
        Check.eq(type.getMethod("getVMTemporaryDirectory").invoke(null), "/tmp", "temporary directory");
    }

    public static void main(String[] args) throws Exception {
        checkCounters();
        checkAgentProperties();
        Check.passed();
    }
}

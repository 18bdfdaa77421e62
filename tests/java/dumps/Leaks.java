import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;

/** Objects for a heap dump to show: values of each type, and leaks that are each held in one way. */
final class Leaks {
    static class Base { int inherited = -7; }

    static class Values extends Base {
        static long staticLong = Long.MIN_VALUE + 1;
        boolean z = true; byte b = -2; char c = '\u20ac'; short s = -300; int i = 1 << 30;
        long j = 0x0102030405060708L; float f = 1.5f; double d = -2.25;
        short[] shorts = {1, -2};
        long[] longs = new long[300_000]; // More than a block of the file.
        Object[] objects = new Object[200_000];
    }

    static class InLocal {}
    static class InClassValue {}

    /** Defined by a loader of its own, which alone keeps it. */
    public static class Plugin { static Object cache = new StringBuilder("in a plugin"); }

    static class PluginLoader extends ClassLoader {
        PluginLoader() throws Exception {
            super(null);
            byte[] bytes = Check.classBytes("Leaks$Plugin");
            Class.forName(defineClass(null, bytes, 0, bytes.length).getName(), true, this);
        }
    }

    static final ClassValue<Object> BY_CLASS = new ClassValue<>() {
        protected Object computeValue(Class<?> type) { return new InClassValue(); }
    };
    static final int CALLS = 6000;
    static Values values;
    static ClassLoader loader;

    /** Waits in its last call, by when -Xbatch has compiled it. */
    static void hold(CountDownLatch gate) throws InterruptedException {
        Check.sink = new InLocal();
        Object local = Check.sink;
        Check.sink = null;
        gate.await();
        Check.sink = local;
    }

    static void make() {
        Check.apart(() -> {
            values = new Values();
            values.longs[299_999] = -5;
            values.objects[199_999] = values;
            loader = new PluginLoader();
            BY_CLASS.get(Base.class);
        });
        Thread holder = Check.start(() -> {
            CountDownLatch open = new CountDownLatch(0), shut = new CountDownLatch(1);
            for (int i = 0; i <= CALLS; i++) hold(i < CALLS ? open : shut);
        });
        holder.setName("holder");
        Check.until(() -> holder.getState() == Thread.State.WAITING, "the holder waits");
    }

    static void dump(String path, boolean onlyLive) throws IOException {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(path, onlyLive);
    }
}

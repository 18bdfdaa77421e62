// A program runs as usual while it is sampled. tests/profiler/ looks at its profile.
// options: -XX:Profile=profile.txt -XX:ProfileInterval=1 --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.WeakReference;
import java.util.Random;
import java.util.zip.Deflater;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

public class ProfiledWork {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    /** A method's name may hold anything but . ; [ / < and >, and a class's name may hold those last two. */
    static final String ODD_CLASS = "a</pre><img src=x onerror=alert(1)>&amp", ODD_METHOD = "one\ntwo 5\r\0\"'\ud83d\ude00\ud800";

    static native void sleepBriefly();

    static void useProcessor(Check.Body step) {
        long end = THREADS.getCurrentThreadCpuTime() + 100_000_000;
        do Check.run(step); while (THREADS.getCurrentThreadCpuTime() < end);
    }

    static long mix(long value) { return value * value % 1_000_003 + 7; }

    static long mixAll(long value) {
        for (int i = 0; i < 20_000; i++) value = mix(value);
        return value;
    }

    public static void compute() { useProcessor(() -> Check.sink = mixAll(3)); }

    static void compress() {
        byte[] input = new byte[1 << 16];
        new Random(1).nextBytes(input);
        useProcessor(() -> {
            Deflater deflater = new Deflater();
            deflater.setInput(input);
            deflater.finish();
            Check.that(deflater.deflate(new byte[1 << 17]) > input.length, "random bytes grow");
            deflater.end();
        });
    }

    static WeakReference<Class<?>> computeInOddClass() throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, ODD_CLASS, null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, ODD_METHOD, "()V", null, null);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, "ProfiledWork", "compute", "()V", false);
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
        byte[] bytes = writer.toByteArray();
        Class<?> odd = new ClassLoader() {
            Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
        }.define();
        odd.getMethod(ODD_METHOD).invoke(null);
        return new WeakReference<>(odd);
    }

    static void descend(int depth) {
        if (depth > 0) descend(depth - 1);
        else compute();
    }

    public static void main(String[] args) throws Exception {
        Check.start(() -> Thread.sleep(Long.MAX_VALUE));
        WeakReference<?>[] odd = new WeakReference<?>[1];
        Check.apart(() -> odd[0] = computeInOddClass());
        Check.collectUntil(() -> odd[0].get() == null, "the odd class is unloaded");
        compress();
        descend(3000);
        useProcessor(System::gc);
        System.loadLibrary("short_sleeps");
        Check.join(Check.start(8, i -> { for (int k = 0; k < 1000; k++) sleepBriefly(); }));
        Check.passed();
    }
}

// A library's handler gets its own faults, and truncated mappings still throw. tests/crash/ gives it arguments.
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import sun.misc.Unsafe;

public class Faults {
    static final Unsafe UNSAFE = unsafe();

    static native void installHandler(boolean chainsBack);
    static native int touchOwnPage();
    static native int crash(String way);

    static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void checkSharing() throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 4096);
            file.setLength(0);
            for (int round = 1; round <= 2; round++) {
                Check.eq(touchOwnPage(), round, "the library's page");
                Check.thrown(InternalError.class, () -> {
                    buffer.get(0);
                    Thread.sleep(10);
                });
            }
        }
        Check.passed();
    }

    static void inner(String way) { if (way != null) crash(way); }

    static void outer(String way) { inner(way); }

    static void store(long address) { UNSAFE.putInt(address, 1); }

    static void storeThrough(long address) { store(address); }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("faults");
        String task = args.length > 0 ? args[0] : "chaining";
        if (task.startsWith("chaining") || task.equals("replacing")) installHandler(task.startsWith("chaining"));
        switch (task) {
            case "chaining", "replacing", "early" -> checkSharing();
            case "chaining-crash" -> crash("store");
            case "unsafe" -> {
                long address = UNSAFE.allocateMemory(4);
                for (int i = 0; i < 1000; i++) storeThrough(address);
                storeThrough(8);
            }
            case "damage" -> {
                // The report faults when it reads this thread's name.
                Thread named = Check.start(() -> Thread.sleep(Long.MAX_VALUE));
                UNSAFE.putInt(named, UNSAFE.objectFieldOffset(Thread.class.getDeclaredField("name")), 1);
                crash("store");
            }
            default -> {
                Thread.currentThread().setName("two\nlines");
                for (int i = 0; i < 1000; i++) outer(i % 2 == 0 ? null : "harmless");
                outer(task);
            }
        }
    }
}

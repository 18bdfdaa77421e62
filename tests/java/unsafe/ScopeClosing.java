// A shared memory scope is closed while other threads read from it.
// until: 17
// options: --add-modules=jdk.incubator.foreign
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;

public class ScopeClosing {
    /** The segment is large enough to be unmapped when it is freed, so a late access would crash. */
    static void checkClosingUnderAccess() throws Exception {
        Class<?> scopeType = Class.forName("jdk.incubator.foreign.ResourceScope");
        Class<?> segmentType = Class.forName("jdk.incubator.foreign.MemorySegment");
        AutoCloseable scope = (AutoCloseable) scopeType.getMethod("newSharedScope").invoke(null);
        Object segment = segmentType.getMethod("allocateNative", long.class, scopeType).invoke(null, 40L << 20, scope);
        ByteBuffer buffer = (ByteBuffer) segmentType.getMethod("asByteBuffer").invoke(segment);
        CountDownLatch reading = new CountDownLatch(2);
        var readers = Check.start(2, index -> Check.thrown(IllegalStateException.class, () -> {
            while (buffer.getLong(0) == 0) reading.countDown();
        }));
        reading.await();
        Check.until(() -> tryClose(scope), "scope closes");
        Check.join(readers);
    }

    /** The library may refuse while another thread is in the middle of an access. */
    static boolean tryClose(AutoCloseable scope) {
        try {
            scope.close();
            return true;
        } catch (Exception inUse) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        checkClosingUnderAccess();
        Check.passed();
    }
}

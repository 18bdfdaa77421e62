/** Unsafe's offset of an array's first element, which is an int until JDK 21 and then a long. */
final class ArrayBase {
    static long of(Class<?> type) {
        try {
            var unsafe = jdk.internal.misc.Unsafe.getUnsafe();
            return ((Number) unsafe.getClass().getMethod("arrayBaseOffset", Class.class).invoke(unsafe, type)).longValue();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}

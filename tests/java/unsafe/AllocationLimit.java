// -XX:MallocMaxTestWords makes native allocation fail.
// options: -XX:+UnlockDiagnosticVMOptions -XX:MallocMaxTestWords=100m
public class AllocationLimit {
    public static void main(String[] args) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        long address = unsafe.allocateMemory(8);
        unsafe.putLong(address, 42);
        Check.thrown(OutOfMemoryError.class, () -> unsafe.allocateMemory(1 << 30));
        Check.thrown(OutOfMemoryError.class, () -> unsafe.reallocateMemory(address, 1 << 30));
        Check.eq(unsafe.getLong(unsafe.reallocateMemory(address, 16)), 42, "the block outlives the failure");
    }
}

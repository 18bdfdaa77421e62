// Unsafe can store a reference at an address outside the heap, which has no card.
// options: -Xbatch
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class ReferenceOutsideHeap {
    static Object nothing;

    static int storeAndRead(Unsafe unsafe, long address) {
        unsafe.putInt(address, -1);
        unsafe.putObject(null, address, nothing);
        return unsafe.getInt(address);
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long address = unsafe.allocateMemory(8);
        for (int i = 0; i < 200_000; i++) Check.eq(storeAndRead(unsafe, address), 0, "null's bits");
        unsafe.freeMemory(address);
        Check.passed();
    }
}

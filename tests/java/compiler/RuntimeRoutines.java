// Natives that compiled code runs with no exit give the right answers, and still throw once they are hot.
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;

public class RuntimeRoutines {
    static int round;

    static boolean notifyAndTest(Object locked, Object other) {
        synchronized (locked) {
            other.notify();
            other.notifyAll();
            return Thread.holdsLock(other);
        }
    }

    static boolean isHeld(Object object) { return Thread.holdsLock(object); }

    static Object newArray(Class<?> element, int length) { return Array.newInstance(element, length); }

    static int lengthOf(Object array) { return Array.getLength(array); }

    public static void main(String[] args) {
        Class<?>[] elements = {byte.class, long.class, String.class, int[].class};
        Check.hot(() -> {
            int n = round++;
            Object lock = new Object();
            Check.that(!isHeld(lock) && notifyAndTest(lock, lock) && !isHeld(lock), "held only inside");
            Object array = newArray(elements[n % 4], n % 101);
            Check.eq(array.getClass().getComponentType(), elements[n % 4], "an array's class");
            Check.eq(lengthOf(array), n % 101, "its length");
            Check.that(new String("a known text").intern() == "a known text", "interned");
            WeakReference<Object> reference = new WeakReference<>(lock);
            Check.that(reference.get() == lock, "a referent");
            reference.clear();
            Check.eq(reference.get(), null, "cleared");
        });
        Check.thrown(IllegalMonitorStateException.class, () -> notifyAndTest(new Object(), new Object()));
        Check.thrown(NullPointerException.class, () -> isHeld(null));
        Check.thrown(NegativeArraySizeException.class, () -> newArray(byte.class, -1));
        Check.thrown(IllegalArgumentException.class, () -> newArray(void.class, 1));
        Check.thrown(NullPointerException.class, () -> newArray(null, 1));
        Check.thrown(IllegalArgumentException.class, () -> lengthOf("no array"));
        Check.thrown(NullPointerException.class, () -> lengthOf(null));
        Check.passed();
    }
}

// Cloning, identity hashes, array limits, and interning that is canonical and weak.
// options: -Xmx64m
import java.lang.ref.WeakReference;
import java.util.*;

public class ObjectBasics {
    static class Plain {
        long number = 1L << 40;
        Object other = "other";
        Plain copy() throws CloneNotSupportedException { return (Plain) clone(); }
    }

    static class Copyable extends Plain implements Cloneable {}

    static volatile int max = Integer.MAX_VALUE;

    static void cloning() throws Exception {
        Check.eq(Check.thrown(CloneNotSupportedException.class, new Plain()::copy).getMessage(), "ObjectBasics$Plain", "message");
        Plain original = new Copyable();
        synchronized (original) {
            Plain copy = original.copy();
            Check.that(copy != original && copy.number == 1L << 40 && copy.other == original.other, "fields are copied");
            Check.that(!Thread.holdsLock(copy), "the lock is not");
        }
        short[] shorts = {1, 2, 3};
        Check.that(Arrays.equals(shorts.clone(), shorts), "array clone");
    }

    static void arrayLimits() {
        Check.eq(Check.thrown(OutOfMemoryError.class, () -> Check.sink = new byte[max - 1]).getMessage(),
                "Requested array size exceeds VM limit", "message");
        Check.eq(Check.thrown(OutOfMemoryError.class, () -> Check.sink = new long[max - 2]).getMessage(), "Java heap space", "message");
        Check.eq(Check.thrown(NegativeArraySizeException.class, () -> Check.sink = new int[0][-2]).getMessage(), "-2", "message");
    }

    static void interning() {
        Check.that(new String("caf\u00e9").intern() == "caf\u00e9", "Latin-1 literal");
        Check.that(new String(new char[] {0, '\u20ac', '\ud83d', '\ude00'}).intern() == "\0\u20ac\ud83d\ude00", "UTF-16 literal");
        Check.eq(new String("\u4241").intern().length() + "AB".length(), 3, "equal bytes in different codings");

        List<String> kept = new ArrayList<>();
        List<WeakReference<String>> dropped = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            kept.add(("kept " + i).intern());
            dropped.add(new WeakReference<>(("dropped " + i).intern()));
            Check.sink = new byte[2000];
        }
        System.gc();
        Check.that(dropped.stream().filter(r -> r.refersTo(null)).count() > 4900, "the table is weak");
        for (int i = 0; i < 5000; i++) {
            Check.that(("kept " + i).intern() == kept.get(i), "a live string stays canonical");
            Check.eq(("dropped " + i).intern(), "dropped " + i, "a dead one can be interned again");
        }
    }

    public static void main(String[] args) throws Exception {
        Object object = new Object();
        int hash = object.hashCode();
        cloning();
        arrayLimits();
        interning();
        Check.eq(System.identityHashCode(object), hash, "the hash outlasts collections");
        Check.eq(System.identityHashCode(null), 0, "the hash of null");
        Check.passed();
    }
}

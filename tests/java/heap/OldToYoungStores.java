// A young object that only an old one holds survives minor collections, however it was stored there.
// options: -Xmx32m -XX:+IgnoreUnrecognizedVMOptions -XX:+VerifyHeap
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

public class OldToYoungStores {
    static Object inStatic;
    Object inField, byReflection;

    static Object young(int value) { return new Object[] {new int[] {value}}; }

    static void holds(Object stored, int value, String what) { Check.eq(((int[]) ((Object[]) stored)[0])[0], value, what); }

    public static void main(String[] args) throws Exception {
        OldToYoungStores old = new OldToYoungStores();
        Field field = OldToYoungStores.class.getDeclaredField("byReflection");
        Object[] large = new Object[100_000];
        Object[][] narrower = new Object[300][];
        var atomic = new AtomicReference<Object>();
        var atomics = new AtomicReferenceArray<Object>(500);
        System.gc();
        for (int round = 0; round < 6; round++) {
            int at = round * 16_001;
            inStatic = young(round);
            old.inField = young(round);
            field.set(old, young(round));
            large[at] = young(round);
            Object[] run = new Object[400];
            for (int i = 0; i < run.length; i++) run[i] = young(i);
            System.arraycopy(run, 0, large, at + 1000, run.length);
            System.arraycopy(new Object[] {young(round)}, 0, narrower, 299, 1);
            atomic.compareAndSet(atomic.get(), young(round));
            atomics.getAndSet(499, young(round));
            run = null;

            for (int i = 0; i < 20_000; i++) Check.sink = new int[i & 1023];

            holds(inStatic, round, "static");
            holds(old.inField, round, "field");
            holds(old.byReflection, round, "reflection");
            holds(large[at], round, "element");
            for (int i = 0; i < 400; i++) holds(large[at + 1000 + i], i, "arraycopy");
            holds(narrower[299], round, "checked arraycopy");
            holds(atomic.get(), round, "compareAndSet");
            holds(atomics.get(499), round, "getAndSet");
        }
        Check.passed();
    }
}

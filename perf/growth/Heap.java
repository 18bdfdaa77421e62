import java.lang.ref.WeakReference;
import java.util.*;
import java.util.function.IntFunction;

/** Live heaps of several shapes, of 10 to 30 MB or ten times as much. */
public class Heap {
    record Link(Link next, int number) {}

    static final int COUNT = 200_000 * Growth.SCALE;
    static Object live;

    static long keepEach(int count, IntFunction<Object> maker) {
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < count; i++) list.add(maker.apply(i));
        live = list;
        return list.size();
    }

    static long keepMap() {
        Map<Object, String> map = new HashMap<>();
        for (int i = 0; i < COUNT; i++) map.put(new Object(), "value " + i);
        live = map;
        return map.size();
    }

    static long keepChain() {
        Link link = null;
        for (int i = 1; i <= 4 * COUNT; i++) link = new Link(link, i);
        live = link;
        return link.number / 4;
    }

    static Object weaklyNamed(int number) {
        Object object = new int[] {number};
        return new Object[] {object, new WeakReference<>(object)};
    }

    static void measure(String shape, long count, Work build) throws Throwable {
        live = null;
        System.gc();
        Growth.step("Making " + shape, count, build);
        Growth.measureCollections(shape);
    }

    public static void main(String[] args) throws Throwable {
        measure("map entries", COUNT, Heap::keepMap);
        Beans.linesOfCommand("vmVersion", "");
        Growth.measure("A class histogram", 1, () -> Beans.linesOfCommand("gcClassHistogram", "Total"));
        Growth.measure("A heap dump", 1, () -> Beans.dumpHeap() > 64L * COUNT ? 1 : 0);
        measure("links of one chain", COUNT, Heap::keepChain);
        measure("large arrays", COUNT / 100, () -> keepEach(COUNT / 100, number -> new byte[3000 + number % 7 * 3000]));
        measure("weak references", COUNT, () -> keepEach(COUNT, Heap::weaklyNamed));
        measure("interned strings", COUNT, () -> keepEach(COUNT, number -> ("name " + number).intern()));
    }
}

// Objects that compiled code never allocated are whole again, with their identities and locks, when it exits.
// options: -Xbatch -XX:CompileThreshold=200 -Xmx64m
import java.util.ArrayList;
import java.util.List;

public class VirtualObjects {
    static class Cell {
        byte small;
        long wide;
        double real;
        Object other;
    }

    static void nested(int n, boolean isRare) {
        Cell outer = new Cell(), inner = new Cell(), alias = inner;
        int[] digits = {n, 0, -n};
        outer.other = inner;
        inner.other = digits;
        inner.small = (byte) n;
        outer.wide = (long) n << 33;
        outer.real = -0.0;
        synchronized (outer) {
            synchronized (outer) {
                if (isRare) {
                    Check.that(Thread.holdsLock(outer) && !Thread.holdsLock(inner), "locks");
                    Check.that(outer.other == alias && inner.other == digits, "identities");
                    Check.eq(alias.small, (byte) n, "a byte");
                    Check.eq(outer.wide, (long) n << 33, "a long");
                    Check.same(outer.real, -0.0, "a double");
                    Check.eq(java.util.Arrays.toString(digits), "[" + n + ", 0, " + -n + "]", "an array");
                    Check.sink = outer;
                }
            }
        }
    }

    static boolean boxIsShared(int n, boolean isRare) {
        Integer box = n;
        Long sum = 0L;
        for (int i = 0; i < 4; i++) sum += n;
        return isRare ? box == Integer.valueOf(n) && sum == Long.valueOf(4L * n) : box + sum < 0;
    }

    static Cell sometimesEscapes(int n) {
        Cell cell = new Cell();
        cell.wide = n;
        if (n % 16 == 0) return cell;
        return cell.wide < 0 ? cell : null;
    }

    static long fillHeap(List<Object> hoard, int count) {
        Cell progress = new Cell();
        try {
            for (int i = 0; i < count; i++, progress.wide++) hoard.add(new long[6]);
        } catch (OutOfMemoryError e) {
            int size = hoard.size();
            hoard.clear();
            return size - progress.wide;
        }
        return 0;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) {
            nested(i, false);
            boxIsShared(i, false);
            Cell cell = sometimesEscapes(i);
            Check.eq(cell == null ? -1 : cell.wide, i % 16 == 0 ? i : -1, "allocated late");
            fillHeap(new ArrayList<>(), 20);
        }
        nested(200, true);
        Check.that(!Thread.holdsLock(Check.sink), "released");
        Check.that(boxIsShared(5, true) && boxIsShared(0, true) && !boxIsShared(5000, true), "cached boxes");
        for (int i = 0; i < 3; i++)
            Check.eq(fillHeap(new java.util.LinkedList<>(), Integer.MAX_VALUE), 0, "rebuilt in a full heap");
        Check.passed();
    }
}

/** Times work once, at the size that the runner asks for. */
final class Growth {
    static final int SCALE = Integer.getInteger("scale", 1);

    /** Does the work even if --only leaves it out, since later cases build on it. */
    static void step(String name, long expected, Work work) throws Throwable {
        long start = System.nanoTime(), result = work.run(), time = System.nanoTime() - start;
        if (result != expected) throw new AssertionError(name + ": " + result + " is not " + expected);
        if (Timing.isWanted(name)) System.out.println(name + ": " + time / 1e6);
    }

    static void measure(String name, long expected, Work work) throws Throwable {
        if (Timing.isWanted(name)) step(name, expected, work);
    }

    static volatile Object garbage;

    /** The same amount at any scale. */
    static void measureCollections(String among) throws Throwable {
        System.gc();
        measure("A full collection among " + among, 0, () -> { System.gc(); return 0; });
        measure("Allocating 1 GB among " + among, 0, () -> {
            for (int i = 0; i < 1 << 23; i++) garbage = new long[14];
            return 0;
        });
    }
}

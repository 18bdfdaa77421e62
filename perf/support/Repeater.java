/** Repeats one piece of work. Each piece gets a copy of this class, and so a profile and compiled code of its own. */
final class Repeater {
    /** Reading it in each step keeps a compiler from moving the work out of the loop. */
    static volatile long zero;

    static void repeat(Work work, long expected, int count) throws Throwable {
        for (int i = 0; i < count; i++) {
            long result = work.run() + zero;
            if (result != expected) throw new AssertionError(result + " is not " + expected);
        }
    }
}

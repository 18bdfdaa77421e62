// Survivors that move away from pinned neighbours leave holes, which must not cost much of the heap.
// options: -Xmx32m -Xms32m
public class HolesOfMoving {
    record Node(Node next, int[] data) {}

    /** A hashed array keeps its block after the others have left, and the large ones cannot use the holes. */
    static int largeThatFit(boolean hashes) {
        System.gc();
        Check.churn(40); // Little survives, so the next minor collection moves what does.
        System.gc();
        Node head = null;
        for (int i = 0; i < 80_000; i++) {
            head = new Node(head, new int[28]);
            if (hashes && i % 16 == 0) System.identityHashCode(head.data);
        }
        int count = 0;
        try {
            for (;; count++) head = new Node(head, new int[252]);
        } catch (OutOfMemoryError full) {
            return count;
        }
    }

    public static void main(String[] args) {
        int plain = largeThatFit(false), hashed = largeThatFit(true);
        int lostKilobytes = plain - hashed;
        Check.that(lostKilobytes < 5 << 10, "the holes cost " + lostKilobytes + " kB");
        Check.passed();
    }
}

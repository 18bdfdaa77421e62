// A large array that fits only after a full collection is no sign of a full heap, however often it is made.
// options: -Xms64m -Xmx64m
public class LargeAfterSmall {
    static void allocateSmall(int megabytes) {
        for (int i = 0; i < megabytes * 1024; i++) Check.sink = new byte[1000];
        Check.sink = null;
    }

    static int allocateLarge(int length) {
        return new byte[length].length;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 8; round++) {
            allocateSmall(20);
            Check.eq(allocateLarge(46 << 20), 46 << 20, "length");
        }
        Check.passed();
    }
}

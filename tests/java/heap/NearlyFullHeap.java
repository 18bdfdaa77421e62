// A slow leak among much garbage ends in OutOfMemoryError, not in endless collecting, and the program goes on.
// options: -Xmx16m
public class NearlyFullHeap {
    static final Object[] leaked = new Object[1024];

    public static void main(String[] args) {
        int count = 0;
        try {
            for (;; count++) {
                leaked[count % leaked.length] = new Object[] {leaked[count % leaked.length], new byte[480]};
                for (int i = 0; i < 3; i++) Check.sink = new byte[480];
            }
        } catch (OutOfMemoryError e) {
            for (int i = 0; i < leaked.length; i++) leaked[i] = null;
        }
        Check.that(count * 500L > 10 << 20, "most of the heap was used");
        Check.eq(new byte[4 << 20].length, 4 << 20, "a large array afterwards");
        Check.passed();
    }
}

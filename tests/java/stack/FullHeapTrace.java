// The first OutOfMemoryError of a heap that is full to the last cell has a stack trace, and later ones still arrive.
// options: -Xmx16m
public class FullHeapTrace {
    static Object[] head;

    static OutOfMemoryError fill() {
        try {
            for (;;) head = new Object[] {head, null, null, null, null};
        } catch (OutOfMemoryError error) {
            // Cut link by link, so that a stale pointer keeps only one cell.
            while (head != null) {
                Object[] next = (Object[]) head[0];
                head[0] = null;
                head = next;
            }
            return error;
        }
    }

    public static void main(String[] args) {
        Check.eq(fill().getStackTrace()[0].getMethodName(), "fill", "top frame");
        Check.that(fill().getMessage().startsWith("Java heap space"), "message of the second error");
        Check.passed();
    }
}

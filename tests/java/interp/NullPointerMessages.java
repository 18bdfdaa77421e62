// The text of a NullPointerException names what failed and what was null. Compiled without local names.
import java.lang.invoke.MethodHandle;
import java.util.List;

public class NullPointerMessages {
    static class Node {
        static Node none;
        Node next;
        int number;
        long wide;

        Node nothing() { return null; }
        void throughThis() { next.number = 1; }
        void parameter(long skipped, Node node) { node.number = 1; }
    }

    static final String NODE = "NullPointerMessages$Node", ASSIGN = "Cannot assign field \"number\"";
    static int zero;

    static Node make(String a, Object[] b, StringBuilder c, int[][] d, List<String> e) { return null; }

    static void overwritten(Node node, Node other) {
        if (other != null) node = other;
        node.number = 1;
    }

    static void expect(String message, Check.Body body) {
        Check.eq(Check.thrown(NullPointerException.class, body).getMessage(), message, "message");
    }

    static void expect(String action, String cause, Check.Body body) {
        expect(action + " because \"" + cause + "\" is null", body);
    }

    static void actions() {
        expect("Cannot read field \"wide\"", "<local0>", () -> { Node node = null; node.wide += 2; });
        expect("Cannot assign field \"wide\"", "<local0>", () -> { Node node = null; node.wide = 2; });
        expect("Cannot read the array length", "null", () -> zero = ((int[]) null).length);
        expect("Cannot load from byte/boolean array", "null", () -> Check.sink = ((boolean[]) null)[0]);
        expect("Cannot store to double array", "null", () -> ((double[]) null)[0] = 1);
        expect("Cannot store to object array", "null", () -> ((String[]) null)[0] = "");
        expect("Cannot throw exception", "null", () -> { throw null; });
        expect("Cannot enter synchronized block", NODE + ".none", () -> { synchronized (Node.none) {} });
        expect("Cannot invoke \"String.equals(Object)\"", "null", () -> ((String) null).equals(1));
        expect("Cannot invoke \"java.util.List.add(int, Object)\"", "null", () -> ((List<String>) null).add(0, ""));
        expect("Cannot invoke \"[I.clone()\"", "null", () -> ((int[]) null).clone());
        expect("Cannot invoke \"java.lang.invoke.MethodHandle.invoke(long, String)\"", "null",
                () -> ((MethodHandle) null).invoke(1L, ""));
        expect(null, () -> { throw new NullPointerException(); });
        expect(null, () -> System.arraycopy(null, 0, null, 0, 0));
    }

    static void causes() {
        expect(ASSIGN, "this.next", () -> new Node().throughThis());
        expect(ASSIGN, "<parameter2>", () -> new Node().parameter(0, null));
        expect(ASSIGN, "<local0>", () -> overwritten(null, null));
        expect(ASSIGN, "next", () -> new Node().next.number = 1);
        expect(ASSIGN, "<array>[1000]", () -> (new Node[2000])[1000].number = 1);
        expect(ASSIGN, "<local0>[...]", () -> { Node[] nodes = {null, null}; nodes[zero + 1].number = 1; });
        expect(ASSIGN, "<local0>[<local1>[0]]", () -> {
            Node[] nodes = {null};
            int[] indices = {0};
            nodes[indices[0]].number = 1;
        });
        expect("Cannot store to int array", "<array>[0][0][0][0][0]", () -> {
            int[][][][][][] deep = new int[1][1][1][1][1][];
            deep[0][0][0][0][0][0] = 1;
        });
        expect(ASSIGN, () -> (zero == 0 ? Node.none : new Node().nothing()).number = 1);
        expect(ASSIGN + " because the return value of \"NullPointerMessages.make(String, Object[], "
                + "StringBuilder, int[][], java.util.List)\" is null",
                () -> make(null, null, null, null, null).number = 1);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) {
            actions();
            causes();
        }
    }
}

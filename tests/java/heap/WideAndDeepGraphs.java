// Marking keeps very long chains and very wide arrays whole while threads allocate, and the figures follow.
// options: -Xmx128m
public class WideAndDeepGraphs {
    record Link(Link next, int[] payload) {}

    static long used() { return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(); }

    static void buildAndCheck(int seed) {
        Link chain = null;
        Object[] wide = new Object[70_001 + seed];
        for (int i = 0; i < wide.length; i++) {
            chain = new Link(chain, new int[] {i + seed});
            wide[i] = new long[] {i};
        }
        System.gc();
        for (int i = 0; i < 100_000; i++) Check.sink = new long[] {-1};
        for (int i = wide.length - 1; i >= 0; i--, chain = chain.next)
            Check.that(chain.payload[0] == i + seed && ((long[]) wide[i])[0] == i, "contents");
    }

    public static void main(String[] args) {
        Check.join(Check.start(4, WideAndDeepGraphs::buildAndCheck));
        Check.collectUntil(() -> used() < 8 << 20, "dead graphs are freed");
        byte[] large = new byte[40 << 20];
        Check.that(used() >= large.length, "a large array counts as used");
        Check.that(Runtime.getRuntime().totalMemory() <= Runtime.getRuntime().maxMemory(), "total is within the limit");
        Check.passed();
    }
}

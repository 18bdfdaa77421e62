// Markers that meet at one young object leave every field naming the one finished copy of it.
// options: -Xms96m -Xmx512m -XX:ParallelGCThreads=8
import java.lang.reflect.Field;

public class RacingMarkers {
    // Many of these lie across two cards, and so have their fields visited twice.
    static class Holder {
        Object a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
        Object A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z;
    }

    static final Field[] FIELDS = Holder.class.getDeclaredFields();
    static final Holder[] holders = new Holder[1024];
    static final byte[] ballast = new byte[256 << 20]; // Keeps full collections from looking the cheaper kind.
    static final int SHARED = 13_000, LENGTH = 60;

    static void fill() throws Exception {
        Object[][] shared = new Object[SHARED][LENGTH];
        for (int i = 0; i < SHARED; i++) shared[i][LENGTH - 1] = holders[i % holders.length];
        int next = 0;
        for (Holder holder : holders)
            for (Field field : FIELDS) field.set(holder, shared[next++ % SHARED]);
    }

    static void check() throws Exception {
        int next = 0;
        for (Holder holder : holders)
            for (Field field : FIELDS)
                Check.that(field.get(holder) instanceof Object[] copy && copy[LENGTH - 1] == holders[next++ % SHARED % holders.length], "a shared array");
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < holders.length; i++) holders[i] = new Holder();
        System.gc();
        Check.hot(() -> {
            fill();
            for (int i = 0; i < 16_000; i++) Check.sink = new byte[2_000];
            check();
        });
        Check.passed();
    }
}

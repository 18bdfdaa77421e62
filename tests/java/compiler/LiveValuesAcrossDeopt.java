// Eager and lazy deoptimization keep the live values of every inlined frame.
// options: -Xbatch -XX:CompileThreshold=200
public class LiveValuesAcrossDeopt {
    static final int WARM = 2000;
    static int effects;

    static class Source {
        int value() { return 1; }
    }

    /** Loading this invalidates the code that inlined Source.value, while its frames are on the stack. */
    static class LateSource extends Source {
        @Override int value() { return 2; }
    }

    static Source source = new Source();

    static class Action {
        void run() {}
    }

    static class Second extends Action {
        @Override void run() {}
    }

    static class Third extends Action {
        @Override void run() {}
    }

    static class Fourth extends Action {
        boolean invalidates;

        @Override void run() {
            if (invalidates) {
                Check.run(() -> source = (Source) Class.forName("LiveValuesAcrossDeopt$LateSource")
                        .getDeclaredConstructor().newInstance());
                System.gc();
            }
        }
    }

    static double inner(int seed, boolean surprise, Action action) {
        int i = seed * 3;
        long l = (long) seed << 35 | 1;
        float f = seed + 0.5f;
        double d = seed * 0.125;
        int[] fresh = {seed};
        effects++;
        action.run();
        if (surprise) {
            System.gc();
            i++;
        }
        return i + (l >> 35) + (l & 1) + f + d + fresh[0] + source.value();
    }

    static double middle(int seed, boolean surprise, Action action) {
        long l = -seed * 0x1_0000_0001L;
        float f = -seed;
        long[] fresh = {l};
        effects++;
        return seed * 0.25 + inner(seed + 1, surprise, action) + f + (fresh[0] + l) / 0x1_0000_0001L;
    }

    static double outer(int seed, boolean surprise, Action action) {
        double zero = -0.0 * seed;
        Object nothing = null, text = "constant";
        float nan = (float) (zero / zero);
        double result = seed + middle(seed, surprise, action);
        Check.that(1 / zero < 0 && nan != nan && nothing == null && text == "constant", "the outer frame");
        return result;
    }

    static void expect(int seed, boolean surprise, Action action, int sourceValue) {
        int before = effects;
        double wanted = seed * (1 + 0.25 - 3) + (seed + 1) * 6.125 + 1.5 + sourceValue + (surprise ? 1 : 0);
        Check.same(outer(seed, surprise, action), wanted, "result");
        Check.eq(effects, before + 2, "each effect happens once");
    }

    public static void main(String[] args) {
        Fourth last = new Fourth();
        Action[] actions = {new Action(), new Second(), new Third(), last};
        for (int seed = 0; seed < WARM; seed++) expect(seed, false, actions[seed % 4], 1);
        expect(12345, true, last, 1);
        last.invalidates = true;
        expect(54321, false, last, 2);
        last.invalidates = false;
        for (int seed = 0; seed < WARM; seed++) expect(seed, seed == 1500, actions[seed % 4], 2);
        Check.passed();
    }
}

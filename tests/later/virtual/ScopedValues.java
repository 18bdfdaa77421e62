// Each thread sees its own bindings across yields, and the right ones after a stack overflow.
public class ScopedValues {
    static final ScopedValue<Integer> NUMBER = ScopedValue.newInstance();

    static void nest(int depth) {
        try {
            ScopedValue.where(NUMBER, depth + 1).run(() -> nest(depth + 1));
        } catch (StackOverflowError error) {
            if (NUMBER.get() != depth) Check.fail("the binding after an overflow");
        }
    }

    public static void main(String[] args) {
        Check.join(Virtual.start(20, index -> {
            for (int round = 0; round < 1000; round++) {
                int value = 1000 * index + round;
                Check.that(!NUMBER.isBound(), "unbound between");
                ScopedValue.where(NUMBER, value).run(() -> {
                    Check.eq((int) NUMBER.get(), value, "before a yield");
                    Thread.yield();
                    Check.eq((int) NUMBER.get(), value, "after it");
                });
            }
        }));
        Check.Body overflows = () -> ScopedValue.where(NUMBER, 0).run(() -> {
            nest(0);
            Check.eq((int) NUMBER.get(), 0, "the outermost binding");
        });
        Check.run(overflows);
        Virtual.run(overflows);
        Check.passed();
    }
}

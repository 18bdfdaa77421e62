// Continuations outside virtual threads nest, throw to their callers, and share their callers' locks, initializers and privileges.
// options: -esa --add-exports java.base/jdk.internal.vm=ALL-UNNAMED
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

@SuppressWarnings("removal")
public class PlainContinuations {
    static final ContinuationScope OUTER = new ContinuationScope("outer"), INNER = new ContinuationScope("inner");

    static class Initializing {
        static int value;
        static { new Continuation(OUTER, PlainContinuations::useInitializing).run(); }
    }

    static void useInitializing() { Initializing.value = 7; }

    public static void main(String[] args) {
        List<String> steps = new ArrayList<>();
        Continuation outer = new Continuation(OUTER, () -> {
            Continuation inner = new Continuation(INNER, () -> {
                steps.add("a");
                Continuation.yield(OUTER);
                steps.add("c");
                Continuation.yield(INNER);
                throw new IllegalArgumentException("e");
            });
            inner.run();
            steps.add("d");
            inner.run();
        });
        outer.run();
        steps.add("b");
        System.gc();
        Check.apart(() -> steps.add(Check.thrown(IllegalArgumentException.class, outer::run).getMessage()));
        Check.eq(steps, List.of("a", "b", "c", "d", "e"), "the order");
        Check.that(outer.isDone(), "done");

        synchronized (steps) {
            new Continuation(OUTER, () -> {
                Check.that(Virtual.methodsOf(new Throwable().getStackTrace()).contains("main"), "the caller's frames");
                synchronized (steps) { Check.thrown(IllegalStateException.class, () -> Continuation.yield(OUTER)); }
            }).run();
        }
        Check.eq(Initializing.value, 7, "a store from within the initializer");
        AccessController.doPrivileged((PrivilegedAction<Void>) () -> {
            new Continuation(OUTER, () -> Check.that(AccessController.getContext() != null, "the caller's context")).run();
            return null;
        });
        Check.passed();
    }
}

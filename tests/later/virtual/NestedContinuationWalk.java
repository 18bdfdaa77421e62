// A stack walk goes from a parked continuation on to the one that it was entered from.
// options: --add-exports java.base/jdk.internal.vm=ALL-UNNAMED
import java.util.List;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

public class NestedContinuationWalk {
    static final ContinuationScope OUTER = new ContinuationScope("outer"), INNER = new ContinuationScope("inner");

    static void outer() { new Continuation(INNER, NestedContinuationWalk::inner).run(); }

    static void inner() { Continuation.yield(OUTER); }

    public static void main(String[] args) {
        Continuation continuation = new Continuation(OUTER, NestedContinuationWalk::outer);
        continuation.run();
        List<String> names = continuation.stackWalker().walk(frames -> frames
                .filter(frame -> frame.getClassName().equals("NestedContinuationWalk"))
                .map(StackWalker.StackFrame::getMethodName).toList());
        Check.eq(names, List.of("inner", "outer"), "the frames of both");
        continuation.run();
        Check.that(continuation.isDone(), "it goes on afterwards");
        Check.passed();
    }
}

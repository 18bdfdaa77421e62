/** Exceptions, stack traces and StackWalker. */
public class Traces {
    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static long throwFrom(int frames) throws Throwable {
        try {
            return Stacks.below(frames, () -> { throw new IllegalStateException("5"); });
        } catch (IllegalStateException e) {
            return e.getMessage().length();
        }
    }

    static long countBelow(StackTraceElement[] trace) {
        int count = 0;
        for (StackTraceElement element : trace) count += element.getMethodName().equals("below") ? 1 : 0;
        return count - 1;
    }

    static void measure(int frames) {
        Timing.measure("Throwing through " + frames + " frames", 1, () -> throwFrom(frames));
        Timing.measure("getStackTrace under " + frames + " frames", frames,
                () -> Stacks.below(frames, () -> countBelow(new Throwable().getStackTrace())));
        Timing.measure("StackWalker's classes under " + frames + " frames", frames + 1, () -> Stacks.below(frames,
                () -> WALKER.walk(stack -> stack.filter(frame -> frame.getDeclaringClass() == Stacks.class).count())));
    }

    public static void main(String[] args) {
        measure(4);
        measure(200);
        Timing.measure("StackWalker's elements under 200 frames", 200, () -> Stacks.below(200, () -> countBelow(
                WALKER.walk(stack -> stack.map(StackWalker.StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new)))));
        Timing.measure("StackWalker.getCallerClass", 1, () -> Stacks.below(0, () -> WALKER.getCallerClass() == Stacks.class ? 1 : 0));
    }
}

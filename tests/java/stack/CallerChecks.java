// StackWalker, caller-sensitive methods and access control contexts see the right frames.
import java.lang.invoke.MethodHandles;
import java.security.*;
import java.util.List;
import java.util.stream.Stream;

@SuppressWarnings("removal")
public class CallerChecks {
    static List<StackWalker.StackFrame> frames(StackWalker walker, int depth) {
        return depth == 0 ? walker.walk(Stream::toList) : frames(walker, depth - 1);
    }

    static class Callee {
        static Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }
    }

    static class Context extends SecurityManager {
        Class<?>[] classes() { return getClassContext(); }
    }

    static ProtectionDomain[] combined;

    public static void main(String[] args) throws Exception {
        List<StackWalker.StackFrame> frames = frames(StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE), 100);
        Check.eq(frames.size(), 102, "frames over several batches");
        Check.eq(frames.get(0).toString(), "CallerChecks.frames(CallerChecks.java:10)", "first frame");
        Check.eq(frames.get(101).getDescriptor(), "([Ljava/lang/String;)V", "last frame");

        PrivilegedAction<Integer> shown = () -> frames(StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES), 0).size();
        PrivilegedAction<Integer> hidden = () -> frames(StackWalker.getInstance(), 0).size();
        Check.eq((int) shown.run(), 4, "frames with the lambda's class");
        Check.eq((int) hidden.run(), 3, "frames without it");

        Check.eq(Callee.caller(), CallerChecks.class, "caller");
        Check.eq(Callee.class.getDeclaredMethod("caller").invoke(null), CallerChecks.class, "caller through reflection");
        Object lookup = MethodHandles.class.getMethod("lookup").invoke(null);
        Check.eq(((MethodHandles.Lookup) lookup).lookupClass(), CallerChecks.class, "lookup through reflection");
        Check.eq(List.of(new Context().classes()), List.of(Context.class, CallerChecks.class), "class context");
        if (Check.RELEASE <= 21) checkAccessContexts();
        Check.passed();
    }

    static void checkAccessContexts() {
        DomainCombiner combiner = (onStack, assigned) -> combined = onStack;
        AccessControlContext context = new AccessControlContext(AccessController.getContext(), combiner);
        AccessControlContext inside = AccessController.doPrivileged((PrivilegedAction<AccessControlContext>) () -> {
            AccessController.doPrivileged((PrivilegedAction<Void>) () -> null);
            return AccessController.getContext();
        }, context);
        Check.eq(inside.getDomainCombiner(), combiner, "context of doPrivileged");
        Check.eq(List.of(combined), List.of(CallerChecks.class.getProtectionDomain()), "domains on the stack");
        Check.eq(AccessController.getContext().getDomainCombiner(), null, "context afterwards");
    }
}

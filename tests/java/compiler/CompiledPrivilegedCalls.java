// The access controller finds the context and the caller of a doPrivileged that has been compiled and inlined.
// until: 21
import java.security.*;

@SuppressWarnings("removal")
public class CompiledPrivilegedCalls {
    static ProtectionDomain[] combined;
    static int round;

    /** The context is new, and nothing but the stack names it. Most actions do not ask for it. */
    static AccessControlContext within(AccessControlContext outer, DomainCombiner combiner, boolean asks) {
        PrivilegedAction<AccessControlContext> action = () -> asks ? AccessController.getContext() : null;
        return AccessController.doPrivileged(action, new AccessControlContext(outer, combiner));
    }

    static AccessControlContext alone() throws PrivilegedActionException {
        return AccessController.doPrivileged((PrivilegedExceptionAction<AccessControlContext>) AccessController::getContext);
    }

    public static void main(String[] args) {
        AccessControlContext outer = AccessController.getContext();
        DomainCombiner combiner = (onStack, assigned) -> combined = onStack;
        ProtectionDomain domain = CompiledPrivilegedCalls.class.getProtectionDomain();
        Check.hot(() -> {
            boolean asks = round++ % 16 == 0;
            combined = null;
            AccessControlContext inside = within(outer, combiner, asks);
            if (!asks) return;
            Check.eq(inside.getDomainCombiner(), combiner, "the context");
            Check.that(combined.length == 1 && combined[0] == domain, "the domains above it");
            Check.eq(alone(), new AccessControlContext(new ProtectionDomain[] {domain}), "only the caller's domain");
        });
        Check.passed();
    }
}

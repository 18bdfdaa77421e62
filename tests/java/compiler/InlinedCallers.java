// A caller-sensitive method that is inlined sees the same caller as one that is not.
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

public class InlinedCallers {
    static class Other {
        static Class<?> direct() { return MethodHandles.lookup().lookupClass(); }

        static Class<?> reflective(Method lookup) throws Exception {
            return ((MethodHandles.Lookup) lookup.invoke(null)).lookupClass();
        }

        static Class<?> twiceReflective(Method invoke, Method lookup) throws Exception {
            return ((MethodHandles.Lookup) invoke.invoke(lookup, null, null)).lookupClass();
        }
    }

    static void round(Method invoke, Method lookup) throws Exception {
        Check.that(Other.direct() == Other.class, "in another class");
        Check.that(MethodHandles.lookup().lookupClass() == InlinedCallers.class, "in this class");
        Check.that(Other.reflective(lookup) == Other.class, "through reflection");
        Check.that(Other.twiceReflective(invoke, lookup) == Other.class, "through reflection of reflection");
    }

    public static void main(String[] args) throws Exception {
        Method lookup = MethodHandles.class.getMethod("lookup");
        Method invoke = Method.class.getMethod("invoke", Object.class, Object[].class);
        Check.hot(() -> { for (int i = 0; i < 1000; i++) round(invoke, lookup); });
        Check.passed();
    }
}

// The intrinsics of objects, classes, threads, references and method handles at their edge values.
// options: -Xbatch -XX:CompileThreshold=200
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

public class ObjectIntrinsics {
    static final Object[] OBJECTS = {new Object(), "text", new int[0], new String[0], int.class, null};
    static final Class<?>[] CLASSES = {Object.class, String.class, Comparable.class, Cloneable.class, int[].class,
            Object[].class, Comparable[].class, int.class, void.class, null};
    static final MethodHandle CHOOSE = MethodHandles.guardWithTest(MethodHandles.identity(boolean.class),
            answer("yes"), answer("no"));

    static MethodHandle answer(String text) {
        return MethodHandles.dropArguments(MethodHandles.constant(String.class, text), 0, boolean.class);
    }

    static boolean[] kindOf(Class<?> type) {
        return new boolean[] {type.isArray(), type.isPrimitive(), type.isInterface()};
    }

    static void classes() {
        int objects = OBJECTS.length, classes = CLASSES.length;
        Tiers.give("getClass", i -> OBJECTS[i].getClass(),
                Object.class, String.class, int[].class, String[].class, Class.class, NullPointerException.class);
        Tiers.agree("hashCode", objects, i -> OBJECTS[i].hashCode());
        Tiers.agree("identityHashCode", objects, i -> System.identityHashCode(OBJECTS[i]));
        Tiers.agree("isInstance", objects * classes, i -> CLASSES[i / objects].isInstance(OBJECTS[i % objects]));
        Tiers.agree("cast", objects * classes, i -> CLASSES[i / objects].cast(OBJECTS[i % objects]));
        Tiers.agree("isAssignableFrom", classes * classes,
                i -> CLASSES[i / classes].isAssignableFrom(CLASSES[i % classes]));
        Tiers.agree("kinds", classes, i -> kindOf(CLASSES[i]));
        Tiers.agree("constant classes", objects, i -> new Object[] {kindOf(int.class), kindOf(Comparable.class),
                kindOf(Comparable[].class), Object.class.isInstance(OBJECTS[i]), int.class.isInstance(OBJECTS[i]),
                Object.class.isAssignableFrom(int.class), Object.class.isAssignableFrom(Comparable.class),
                Comparable[].class.isInstance(OBJECTS[i])});
    }

    static void references() {
        Object held = OBJECTS[0];
        Reference<?>[] references = {new WeakReference<>(held), new WeakReference<>(null),
                new PhantomReference<>(held, null)};
        Tiers.give("get", i -> references[i].get(), held, null, null);
        Tiers.give("refersTo", i -> refersTo(references[i], held), true, false, true);
        Tiers.give("refersTo null", i -> references[i].refersTo(null), false, true, false);
        Tiers.give("get after clear", i -> {
            Reference<Object> reference = new WeakReference<>(held);
            Object before = reference.get();
            reference.clear();
            return before == held && reference.get() == null;
        }, true);
        Tiers.give("reachabilityFence", i -> survivesCollection(false), true);
        Check.that(survivesCollection(true), "the fence keeps the object");
    }

    @SuppressWarnings("unchecked")
    static boolean refersTo(Reference<?> reference, Object object) {
        return ((Reference<Object>) reference).refersTo(object);
    }

    static boolean survivesCollection(boolean collects) {
        Object object = new Object();
        Reference<Object> reference = new WeakReference<>(object);
        if (collects) System.gc();
        boolean survives = !reference.refersTo(null);
        Reference.reachabilityFence(object);
        return survives;
    }

    static void currentThread() {
        Thread self = Thread.currentThread();
        Tiers.give("currentThread", i -> Thread.currentThread(), self);
    }

    public static void main(String[] args) {
        classes();
        references();
        currentThread();
        Check.apart(ObjectIntrinsics::currentThread);
        Tiers.give("a profiled test", i -> (String) CHOOSE.invokeExact(i == 0), "yes", "no");
        Tiers.give("a literal's hash", i -> i == 0 ? "key".hashCode() : i == 1 ? "\u20ac1".hashCode() : "f5a5a608".hashCode(),
                   106079, 259333, 0);
        Check.passed();
    }
}

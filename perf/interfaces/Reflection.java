import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.function.IntSupplier;

/** Reflection, method handles' lookups and the access controller. */
@SuppressWarnings("removal")
public class Reflection {
    public static class Sample {
        public int number = 5;

        public int plus(int other) { return number + other; }
    }

    static volatile Object sink;
    static Class<?> type = Sample.class;

    static void measureUses() throws ReflectiveOperationException {
        Sample sample = new Sample();
        Method plus = type.getMethod("plus", int.class);
        Field number = type.getField("number");
        Constructor<?> constructor = type.getConstructor();
        IntSupplier proxy = (IntSupplier) Proxy.newProxyInstance(null, new Class<?>[] {IntSupplier.class}, (self, method, arguments) -> 5);
        Object array = new int[] {5};
        Timing.measure("Method.invoke", 7, () -> (Integer) plus.invoke(sample, 2));
        Timing.measure("Field.getInt", 5, () -> number.getInt(sample));
        Timing.measure("Constructor.newInstance", 5, () -> ((Sample) (sink = constructor.newInstance())).number);
        Timing.measure("A call of a proxy", 5, proxy::getAsInt);
        Timing.measure("Array.getInt", 5, () -> Array.getInt(array, 0));
        Timing.measure("Array.newInstance", 4, () -> Array.getLength(sink = Array.newInstance(type, 4)));
    }

    static void measureLookups() {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType intToInt = MethodType.methodType(int.class, int.class);
        Timing.measure("Class.forName", 1, () -> Class.forName("java.util.concurrent.ConcurrentHashMap").isInterface() ? 0 : 1);
        Timing.measure("Class.forName, of no class", 1, () -> {
            try { return Class.forName("no.such.Type").hashCode(); } catch (ClassNotFoundException e) { return 1; }
        });
        Timing.measure("Class.getMethod", 1, () -> type.getMethod("plus", int.class).getParameterCount());
        Timing.measure("Class.getDeclaringClass", 1, () -> type.getDeclaringClass() == Reflection.class ? 1 : 0);
        Timing.measure("Lookup.findVirtual", 2, () -> lookup.findVirtual(type, "plus", intToInt).type().parameterCount());
        Timing.measure("Lookup.findGetter", 1, () -> lookup.findGetter(type, "number", int.class).type().parameterCount());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        measureUses();
        measureLookups();
        PrivilegedAction<Integer> action = () -> 5;
        Timing.measure("AccessController.doPrivileged", 5, () -> AccessController.doPrivileged(action));
        Timing.measure("AccessController.getContext under 50 frames", 1,
                () -> Stacks.below(50, () -> AccessController.getContext() != null ? 1 : 0));
    }
}

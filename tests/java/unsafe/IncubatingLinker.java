// JDK 17's incubating linker is refused with an exception that says so. Not for HotSpot.
// until: 17
// options: --add-modules=jdk.incubator.foreign --enable-native-access=ALL-UNNAMED
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;

public class IncubatingLinker {
    static Class<?> type(String name) throws ClassNotFoundException { return Class.forName("jdk.incubator.foreign." + name); }

    static void checkRefusal(Check.Body body) {
        Throwable refusal = Check.thrown(InvocationTargetException.class, body).getCause();
        Check.that(refusal instanceof UnsupportedOperationException && refusal.getMessage().contains("CLinker"), "" + refusal);
    }

    public static void main(String[] args) throws Exception {
        Class<?> linkerType = type("CLinker"), descriptorType = type("FunctionDescriptor"), scopeType = type("ResourceScope");
        Object linker = linkerType.getMethod("getInstance").invoke(null), noLayouts = Array.newInstance(type("MemoryLayout"), 0);
        Object descriptor = descriptorType.getMethod("ofVoid", noLayouts.getClass()).invoke(null, noLayouts);
        Object scope = scopeType.getMethod("globalScope").invoke(null);
        MethodType nothing = MethodType.methodType(void.class);
        checkRefusal(() -> linkerType.getMethod("downcallHandle", MethodType.class, descriptorType)
                .invoke(linker, nothing, descriptor));
        checkRefusal(() -> linkerType.getMethod("upcallStub", MethodHandle.class, descriptorType, scopeType)
                .invoke(linker, MethodHandles.empty(nothing), descriptor, scope));
        Check.passed();
    }
}

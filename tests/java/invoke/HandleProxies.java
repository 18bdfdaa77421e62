// A method handle can stand in for an interface of the JDK or of the program.
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.util.function.IntSupplier;

public class HandleProxies {
    public interface Echo { String of(String text); }

    public static void main(String[] args) {
        var seven = MethodHandles.constant(int.class, 7);
        Check.eq(MethodHandleProxies.asInterfaceInstance(IntSupplier.class, seven).getAsInt(), 7, "the JDK's");
        Check.eq(MethodHandleProxies.asInterfaceInstance(Echo.class, MethodHandles.identity(String.class)).of("a"), "a", "the program's");
        Check.passed();
    }
}

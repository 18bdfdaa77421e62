// -XX:+RelaxAccessControlCheck opens classes older than Java 8, of one built-in loader, to each other.
// options: -XX:+RelaxAccessControlCheck --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.invoke.MethodHandles;

public class RelaxedAccess extends ClassWorld {
    static Class<?> defineHere(Type type) throws Exception { return MethodHandles.lookup().defineClass(type.writer.toByteArray()); }

    static Type intruder(int version) {
        return new Type(version, ACC_PUBLIC, "Intruder" + version, OBJECT)
                .run(code -> code.visitMethodInsn(INVOKESTATIC, "Private", "m", TO_STRING, false));
    }

    public static void main(String[] args) throws Throwable {
        RelaxedAccess world = new RelaxedAccess();
        defineHere(world.add(new Type(V1_7, ACC_PUBLIC, "Private", OBJECT)).m(ACC_PRIVATE | ACC_STATIC));
        Check.eq(world.run(defineHere(intruder(V1_7)).getName()), "Private", "from an old class");
        fails(IllegalAccessError.class, null, () -> world.run(defineHere(intruder(V1_8)).getName()));
        fails(IllegalAccessError.class, null, () -> world.run(world.add(intruder(V1_6)).name));
    }
}

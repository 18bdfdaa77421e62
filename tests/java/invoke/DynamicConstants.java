// Dynamic constants and call sites that javac never emits: static arguments, cycles and failed bootstraps.
// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.ConstantDynamic;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;

public class DynamicConstants {
    static final String OBJECT = "Ljava/lang/Object;";
    static final Handle BOOTSTRAP = new Handle(H_INVOKESTATIC, "DynamicConstants", "bootstrap",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;" + OBJECT + "[" + OBJECT + ")" + OBJECT, false);
    static int bootstraps;

    static Object bootstrap(MethodHandles.Lookup lookup, String name, Object type, Object... arguments) {
        bootstraps++;
        return switch (name) {
            case "list" -> Arrays.toString(arguments);
            case "first" -> arguments[0];
            case "nothing" -> null;
            case "error" -> throw new AssertionError();
            default -> throw new IllegalStateException(name);
        };
    }

    static byte[] classWith(Consumer<MethodVisitor> pushObject) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, 0, "Generated", null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(ACC_STATIC, "run", "()" + OBJECT, null, null);
        pushObject.accept(method);
        method.visitInsn(ARETURN);
        method.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    static MethodHandle define(byte[] bytes) throws Exception {
        var lookup = MethodHandles.lookup().defineHiddenClass(bytes, true);
        return lookup.findStatic(lookup.lookupClass(), "run", MethodType.methodType(Object.class));
    }

    static MethodHandle loading(Object constant) throws Exception {
        return define(classWith(method -> method.visitLdcInsn(constant)));
    }

    static ConstantDynamic dynamic(String name, String type, Object... arguments) {
        return new ConstantDynamic(name, type, BOOTSTRAP, arguments);
    }

    static void staticArguments() throws Throwable {
        MethodHandle run = loading(dynamic("list", OBJECT, 1, 2L, 3f, 4.0, "five", Type.getType(int[].class),
                Type.getMethodType("(JLjava/lang/String;)V"), dynamic("nothing", OBJECT), dynamic("first", "D", 6),
                letter(),
                new Handle(H_GETSTATIC, "DynamicConstants", "bootstraps", "I", false)));
        Object list = run.invoke();
        Check.eq(list, "[1, 2, 3.0, 4.0, five, class [I, (long,String)void, null, 6.0, x, MethodHandle()int]", "arguments");
        int before = bootstraps;
        Check.that(run.invoke() == list && bootstraps == before, "a constant is resolved once");
    }

    static ConstantDynamic letter() {
        Handle cast = new Handle(H_INVOKESTATIC, "java/lang/invoke/ConstantBootstraps", "explicitCast",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;" + OBJECT + ")" + OBJECT, false);
        return new ConstantDynamic("letter", "C", cast, (int) 'x');
    }

    static void failures() throws Exception {
        MethodHandle failing = loading(dynamic("unknown", OBJECT));
        int before = bootstraps;
        var error = Check.thrown(BootstrapMethodError.class, () -> failing.invoke());
        Check.eq(error.getCause().getClass(), IllegalStateException.class, "cause");
        Check.thrown(BootstrapMethodError.class, () -> failing.invoke());
        Check.eq(bootstraps, before + 1, "a failure is remembered");

        Check.thrown(AssertionError.class, () -> loading(dynamic("error", OBJECT)).invoke());
        Check.thrown(BootstrapMethodError.class, () -> loading(dynamic("first", "Ljava/lang/String;", 1)).invoke());
        Check.thrown(NoClassDefFoundError.class, () -> loading(dynamic("nothing", "LMissing;")).invoke());
        Check.thrown(IllegalAccessError.class, () -> loading(Type.getMethodType("([Ljava/lang/StringLatin1;)V")).invoke());
        Check.thrown(NoSuchMethodError.class,
                () -> loading(new Handle(H_INVOKESTATIC, "DynamicConstants", "missing", "()V", false)).invoke());
        Check.thrown(IncompatibleClassChangeError.class,
                () -> loading(new Handle(H_INVOKESTATIC, "java/util/List", "of", "()Ljava/util/List;", false)).invoke());
        MethodHandle notASite = define(classWith(
                method -> method.visitInvokeDynamicInsn("first", "()" + OBJECT, BOOTSTRAP, "text")));
        error = Check.thrown(BootstrapMethodError.class, () -> notASite.invoke());
        Check.eq(error.getCause().getClass(), ClassCastException.class, "cause");
    }

    /** The class ends with its one bootstrap argument, and the ldc before that names the constant. */
    static void cycle() throws Exception {
        byte[] bytes = classWith(method -> method.visitLdcInsn(dynamic("first", OBJECT, 1)));
        int ldc = bytes.length - 3;
        while (bytes[ldc] != LDC || bytes[ldc + 2] != (byte) ARETURN) ldc--;
        bytes[bytes.length - 1] = bytes[ldc + 1];
        MethodHandle run = define(bytes);
        Check.thrown(StackOverflowError.class, () -> run.invoke());
    }

    public static void main(String[] arguments) throws Throwable {
        staticArguments();
        failures();
        cycle();
    }
}

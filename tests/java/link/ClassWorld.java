// A loader of classes that a test assembles, for the linkage errors that javac would not let through.
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

class ClassWorld extends ClassLoader implements Opcodes {
    static final String OBJECT = "java/lang/Object", TO_STRING = "()Ljava/lang/String;";

    static final class Type {
        final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        final String name;

        Type(int version, int access, String name, String superName, String... interfaces) {
            this.name = name;
            writer.visit(version, access, name, null, superName, interfaces);
            if ((access & ACC_INTERFACE) == 0)
                code(ACC_PUBLIC, "<init>", "()V", code -> {
                    code.visitVarInsn(ALOAD, 0);
                    code.visitMethodInsn(INVOKESPECIAL, superName, "<init>", "()V", false);
                    code.visitInsn(RETURN);
                });
        }

        Type code(int access, String method, String descriptor, Consumer<MethodVisitor> body) {
            MethodVisitor code = writer.visitMethod(access, method, descriptor, null, null);
            if ((access & ACC_ABSTRACT) == 0) {
                body.accept(code);
                code.visitMaxs(0, 0);
            }
            return this;
        }

        /** Adds `String m()`, which returns the name of this class. */
        Type m(int access) {
            return code(access, "m", TO_STRING, code -> {
                code.visitLdcInsn(name);
                code.visitInsn(ARETURN);
            });
        }

        /** Adds `static Object run()`, which returns what the body leaves on the stack. */
        Type run(Consumer<MethodVisitor> body) {
            return code(ACC_PUBLIC | ACC_STATIC, "run", "()Ljava/lang/Object;", body.andThen(code -> code.visitInsn(ARETURN)));
        }

        Type field(int access, String field, String descriptor) {
            writer.visitField(access, field, descriptor, null, null);
            return this;
        }
    }

    private final Map<String, Type> types = new HashMap<>();
    private int callers;

    ClassWorld() { this("world", ClassWorld.class.getClassLoader()); }

    ClassWorld(String name, ClassLoader parent) { super(name, parent); }

    Type add(Type type) {
        types.put(type.name.replace('/', '.'), type);
        return type;
    }

    Type type(int access, String name, String superName, String... interfaces) {
        return add(new Type(V17, access, name, superName, interfaces));
    }

    Type aClass(String name, String superName, String... interfaces) {
        return type(ACC_PUBLIC | ACC_SUPER, name, superName, interfaces);
    }

    Type anInterface(String name, String... interfaces) {
        return type(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, OBJECT, interfaces);
    }

    Class<?> define(String name, Type type) {
        byte[] bytes = type.writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Its own classes come before its parent's. */
    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : types.containsKey(name) ? define(name, types.get(name)) : super.loadClass(name, resolve);
    }

    Object run(String name) throws Throwable {
        try {
            return Class.forName(name.replace('/', '.'), true, this).getMethod("run").invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** Runs the body in a new class of the package p. */
    Object run(Consumer<MethodVisitor> body) throws Throwable {
        return run(aClass("p/Caller" + callers++, OBJECT).run(body).name);
    }

    static Consumer<MethodVisitor> make(String type) {
        return code -> {
            code.visitTypeInsn(NEW, type);
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, type, "<init>", "()V", false);
        };
    }

    /** Calls `named.m()` on a new `receiver`. */
    static Consumer<MethodVisitor> call(int opcode, String named, String receiver) {
        return make(receiver).andThen(code -> code.visitMethodInsn(opcode, named, "m", TO_STRING, opcode == INVOKEINTERFACE));
    }

    /** Identity hashes in the message, as in "@1b6d3586", are compared as a bare "@". */
    static <T extends Throwable> T fails(Class<T> type, String message, Check.Body body) {
        T error = Check.thrown(type, body);
        Check.eq(error.getClass(), type, "exact class");
        if (message != null)
            Check.eq(String.valueOf(error.getMessage()).replaceAll("@[0-9a-fx]+", "@"), message, "message");
        return error;
    }
}

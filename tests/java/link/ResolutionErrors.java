// Resolving classes, fields and methods: access, nests, wrong kinds and remembered failures (JVMS 5.4.3).
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class ResolutionErrors extends ClassWorld {
    static final String HOME = "unnamed module of loader 'world' @", STRING = "Ljava/lang/String;";

    /** Runs the body in the class p.User of a new world, which also has the classes below. */
    static <T extends Throwable> void using(Class<T> type, String message, Consumer<MethodVisitor> body) {
        ClassWorld world = new ClassWorld();
        world.aClass("q/A", OBJECT).m(ACC_PUBLIC).field(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "constant", STRING)
            .field(ACC_PRIVATE | ACC_STATIC, "secret", STRING).field(ACC_PUBLIC, "own", STRING);
        world.aClass("q/Static", OBJECT).m(ACC_PUBLIC | ACC_STATIC);
        world.aClass("q/Protected", OBJECT).m(ACC_PROTECTED);
        world.anInterface("q/I").m(ACC_PUBLIC | ACC_STATIC);
        world.type(0, "q/Secret", OBJECT);
        world.aClass("p/User", OBJECT).field(ACC_STATIC | ACC_FINAL, "mine", STRING).run(body);
        fails(type, message, () -> world.run("p/User"));
    }

    static Consumer<MethodVisitor> getStatic(String owner, String name) {
        return code -> code.visitFieldInsn(GETSTATIC, owner, name, STRING);
    }

    static Consumer<MethodVisitor> putStatic(String owner, String name) {
        return code -> {
            code.visitInsn(ACONST_NULL);
            code.visitInsn(DUP);
            code.visitFieldInsn(PUTSTATIC, owner, name, STRING);
        };
    }

    static Consumer<MethodVisitor> callStatic(String owner, String name, boolean isInterface) {
        return code -> code.visitMethodInsn(INVOKESTATIC, owner, name, TO_STRING, isInterface);
    }

    static Consumer<MethodVisitor> callOnNull(int opcode, String owner) {
        return code -> {
            code.visitInsn(ACONST_NULL);
            code.visitMethodInsn(opcode, owner, "m", TO_STRING, opcode == INVOKEINTERFACE);
        };
    }

    static void classes() {
        using(IllegalAccessError.class, "failed to access class q.Secret from class p.User (q.Secret and p.User are in " + HOME + ")",
              code -> code.visitLdcInsn(jdk.internal.org.objectweb.asm.Type.getType("[[Lq/Secret;")));
        using(IllegalAccessError.class,
              "class p.User (in unnamed module @) cannot access class sun.nio.fs.Globs (in module java.base) "
              + "because module java.base does not export sun.nio.fs to unnamed module @", make("sun/nio/fs/Globs"));
    }

    static void fields() {
        using(NoSuchFieldError.class, "absent", getStatic("q/A", "absent"));
        using(IncompatibleClassChangeError.class, "Expected static field q.A.own", getStatic("q/A", "own"));
        using(IllegalAccessError.class, "class p.User tried to access private field q.A.secret (p.User and q.A are in " + HOME + ")",
              getStatic("q/A", "secret"));
        using(IllegalAccessError.class, "Update to static final field q.A.constant attempted from a different class (p.User) "
              + "than the field's declaring class", putStatic("q/A", "constant"));
        using(IllegalAccessError.class, "Update to static final field p.User.mine attempted from a different method (run) "
              + "than the initializer method <clinit> ", putStatic("p/User", "mine"));
    }

    static void methods() {
        Class<IncompatibleClassChangeError> changed = IncompatibleClassChangeError.class;
        using(NoSuchMethodError.class, "'java.lang.String q.A.absent()'", callStatic("q/A", "absent", false));
        using(changed, "Expected static method 'java.lang.String q.A.m()'", callStatic("q/A", "m", false));
        using(changed, "Expecting non-static method 'java.lang.String q.Static.m()'", callOnNull(INVOKEVIRTUAL, "q/Static"));
        using(changed, "Expected instance not static method 'java.lang.String q.I.m()'", callOnNull(INVOKEINTERFACE, "q/I"));
        using(changed, "Found interface q.I, but class was expected", callOnNull(INVOKEVIRTUAL, "q/I"));
        using(changed, "Found class q.A, but interface was expected", callOnNull(INVOKEINTERFACE, "q/A"));
        using(changed, "Method 'java.lang.String q.I.m()' must be InterfaceMethodref constant", callStatic("q/I", "m", false));
        using(changed, "Method 'java.lang.String q.Static.m()' must be Methodref constant", callStatic("q/Static", "m", true));
        using(IllegalAccessError.class, "class p.User tried to access protected method 'java.lang.String q.Protected.m()' "
              + "(p.User and q.Protected are in " + HOME + ")", callOnNull(INVOKEVIRTUAL, "q/Protected"));
    }

    void nests() throws Throwable {
        aClass("p/Host", OBJECT).m(ACC_PRIVATE).writer.visitNestMember("p/Member");
        for (String name : new String[] {"p/Member", "p/Pretender"})
            aClass(name, OBJECT).run(call(INVOKEVIRTUAL, "p/Host", "p/Host")).writer.visitNestHost("p/Host");
        aClass("p/Orphan", OBJECT).run(call(INVOKEVIRTUAL, "p/Host", "p/Host")).writer.visitNestHost("p/Gone");
        Check.eq(run("p/Member"), "p/Host", "a nestmate's private method");
        String refused = "class p.%s tried to access private method 'java.lang.String p.Host.m()' (p.%<s and p.Host are in " + HOME + "), (%s)";
        fails(IllegalAccessError.class,
              refused.formatted("Pretender", "Type p.Pretender (loader: 'world' @) is not a nest member of type p.Host "
                                + "(loader: 'world' @): current type is not listed as a nest member"), () -> run("p/Pretender"));
        fails(IllegalAccessError.class,
              refused.formatted("Orphan", "Nest host resolution of p.Orphan with host p/Gone failed: "
                                + "java.lang.NoClassDefFoundError: p/Gone"), () -> run("p/Orphan"));
        Check.eq(loadClass("p.Orphan").getNestHost(), loadClass("p.Orphan"), "its own host");
        Check.eq(java.util.Arrays.toString(loadClass("p.Member").getNestMembers()), "[class p.Host, class p.Member]", "members");
    }

    void rememberedFailure() throws Throwable {
        aClass("p/Early", OBJECT).run(make("p/Late"));
        fails(NoClassDefFoundError.class, "p/Late", () -> run("p/Early"));
        aClass("p/Late", OBJECT);
        Check.eq(run(make("p/Late")).getClass().getName(), "p.Late", "another class finds it");
        Throwable again = fails(NoClassDefFoundError.class, "p/Late", () -> run("p/Early"));
        Check.eq(again.getCause().getClass(), ClassNotFoundException.class, "cause");
    }

    public static void main(String[] args) throws Throwable {
        classes();
        fields();
        methods();
        new ResolutionErrors().nests();
        new ResolutionErrors().rememberedFailure();
    }
}

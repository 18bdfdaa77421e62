// Look-up and selection in classes with very many fields, methods and interfaces.
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
public class LargeClasses extends ClassWorld {
    static final int MEMBERS = 4000, INTERFACES = 1000;

    static void returns(Type type, String method, String text) {
        type.code(ACC_PUBLIC, method, TO_STRING, code -> {
            code.visitLdcInsn(text);
            code.visitInsn(ARETURN);
        });
    }

    Object invoke(int opcode, String named, String method, String receiver) throws Throwable {
        return run(make(receiver).andThen(code -> code.visitMethodInsn(opcode, named, method, TO_STRING, opcode == INVOKEINTERFACE)));
    }

    Object read(String named, String field) throws Throwable {
        return run(code -> code.visitFieldInsn(GETSTATIC, named, field, "Ljava/lang/String;"));
    }

    static void constant(Type type, String field, String text) {
        type.writer.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, field, "Ljava/lang/String;", null, text);
    }

    void manyMembers() throws Throwable {
        Type face = anInterface("p/Face"), base = aClass("p/Base", OBJECT, "p/Face"), sub = aClass("p/Sub", "p/Base");
        for (int i = 0; i < MEMBERS; i++) {
            returns(face, "m" + i, "face");
            if (i % 3 > 0) returns(base, "m" + i, "base");
            if (i % 3 > 1) returns(sub, "m" + i, "sub");
            constant(base, "m" + i, "value" + i % 7);
        }
        String[] expected = {"face", "base", "sub"};
        for (int i = 0; i < MEMBERS; i += 499) {
            Check.eq(invoke(INVOKEINTERFACE, "p/Face", "m" + i, "p/Sub"), expected[i % 3], "interface call " + i);
            Check.eq(invoke(INVOKEVIRTUAL, "p/Base", "m" + i, "p/Sub"), expected[i % 3], "virtual call " + i);
            Check.eq(read("p/Sub", "m" + i), "value" + i % 7, "field " + i);
        }
        fails(NoSuchMethodError.class, null, () -> invoke(INVOKEVIRTUAL, "p/Base", "missing", "p/Sub"));
        fails(NoSuchFieldError.class, "missing", () -> read("p/Sub", "missing"));
    }

    void manyInterfaces() throws Throwable {
        anInterface("p/Root").m(ACC_PUBLIC);
        String[] names = new String[INTERFACES];
        for (int i = 0; i < INTERFACES; i++) {
            Type type = anInterface(names[i] = "p/I" + i, "p/Root");
            returns(type, "m" + i, names[i]);
            if (i == 700) type.m(ACC_PUBLIC);
        }
        aClass("p/All", OBJECT, names);
        Check.eq(invoke(INVOKEINTERFACE, "p/Root", "m", "p/All"), "p/I700", "the most specific default");
        for (int i = 0; i < INTERFACES; i += 111)
            Check.eq(invoke(INVOKEVIRTUAL, "p/All", "m" + i, "p/All"), names[i], "default " + i);
    }

    void diamonds() throws Throwable {
        constant(anInterface("p/Rung0"), "deep", "bottom");
        for (int i = 1; i <= 12; i++) {
            anInterface("p/Left" + i, "p/Rung" + (i - 1));
            anInterface("p/Right" + i, "p/Rung" + (i - 1));
            anInterface("p/Rung" + i, "p/Left" + i, "p/Right" + i);
        }
        Type parent = aClass("p/Parent", OBJECT);
        constant(parent, "deep", "parent");
        constant(parent, "own", "parent");
        aClass("p/Ladder", "p/Parent", "p/Rung12");
        Check.eq(read("p/Ladder", "deep"), "bottom", "interfaces come before the superclass");
        Check.eq(read("p/Ladder", "own"), "parent", "then the superclass");
    }

    public static void main(String[] args) throws Throwable {
        LargeClasses world = new LargeClasses();
        world.manyMembers();
        world.manyInterfaces();
        world.diamonds();
    }
}

// The order and the messages of rarer linkage errors, and what reflection shows of records and sealed classes.
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import jdk.internal.org.objectweb.asm.Attribute;
import jdk.internal.org.objectweb.asm.ByteVector;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.ConstantDynamic;
import jdk.internal.org.objectweb.asm.Handle;

public class LinkingDetails extends ClassWorld {
    record Box<T>(T content) {}

    void missingMemberComesBeforeItsType() {
        aClass("p/Owner", OBJECT);
        fails(NoSuchMethodError.class, null,
              () -> run(code -> code.visitLdcInsn(new Handle(H_INVOKESTATIC, "p/Owner", "m", "(Lp/Absent;)V", false))));
        fails(NoSuchFieldError.class, null,
              () -> run(code -> code.visitLdcInsn(new Handle(H_GETSTATIC, "p/Owner", "f", "Lp/Absent;", false))));
    }

    public static Object failToLink(java.lang.invoke.MethodHandles.Lookup lookup, String name, Class<?> type) {
        throw new LinkageError();
    }

    void repeatedErrorNamesTheConstant() {
        Handle bootstrap = new Handle(H_INVOKESTATIC, "LinkingDetails", "failToLink",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;", false);
        aClass("p/Constant", OBJECT).run(code -> code.visitLdcInsn(new ConstantDynamic("answer", "Ljava/lang/Object;", bootstrap)));
        fails(LinkageError.class, "null", () -> run("p/Constant"));
        fails(LinkageError.class, "answer", () -> run("p/Constant"));
    }

    void arrayAsNestHost() {
        aClass("p/Member", OBJECT).m(ACC_PRIVATE).writer.visitNestHost("[Lp/Owner;");
        String message = fails(IllegalAccessError.class, null, () -> run(call(INVOKEVIRTUAL, "p/Member", "p/Member"))).getMessage();
        Check.that(message.endsWith("host is not an instance class)"), message);
    }

    void sealedWithNoSubclasses() throws Exception {
        aClass("p/Closed", OBJECT).writer.visitAttribute(new Attribute("PermittedSubclasses") {
            @Override protected ByteVector write(ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
                return new ByteVector().putShort(0);
            }
        });
        Check.eq(loadClass("p.Closed").getPermittedSubclasses().length, 0, "permitted subclasses");
    }

    public static void main(String[] args) throws Exception {
        LinkingDetails world = new LinkingDetails();
        world.missingMemberComesBeforeItsType();
        world.repeatedErrorNamesTheConstant();
        world.arrayAsNestHost();
        world.sealedWithNoSubclasses();
        Check.that(Box.class.getRecordComponents()[0].getGenericSignature() == "TT;", "a component's signature is interned");
    }
}

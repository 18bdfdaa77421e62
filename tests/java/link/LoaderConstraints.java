// Two loaders that each define p.Shared may not pass one to each other (JVMS 5.3.4).
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class LoaderConstraints extends ClassWorld {
    static final String GIVES = "()Lp/Shared;";
    static final String IN_CHILD = " is in unnamed module of loader 'child' @, parent loader 'world' @";
    static final String IN_PARENT = " is in unnamed module of loader 'world' @, parent loader 'app'";
    static final Consumer<MethodVisitor> RETURN_NULL = code -> {
        code.visitInsn(ACONST_NULL);
        code.visitInsn(ARETURN);
    };
    static final Consumer<MethodVisitor> CALL = code -> code.visitMethodInsn(INVOKESTATIC, "p/Api", "get", GIVES, false);

    final ClassWorld child = new ClassWorld("child", this);

    LoaderConstraints(boolean loadBoth) throws Exception {
        aClass("p/Shared", OBJECT);
        child.aClass("p/Shared", OBJECT);
        aClass("p/Api", OBJECT).code(ACC_PUBLIC | ACC_STATIC, "get", GIVES, RETURN_NULL)
            .code(ACC_PUBLIC, "give", GIVES, RETURN_NULL).field(ACC_PUBLIC | ACC_STATIC, "field", "Lp/Shared;");
        anInterface("p/Giver").code(ACC_PUBLIC | ACC_ABSTRACT, "give", GIVES, null);
        if (loadBoth)
            Check.that(loadClass("p.Shared") != child.loadClass("p.Shared"), "two classes");
    }

    void members() {
        fails(LinkageError.class, "loader constraint violation: when resolving method 'p.Shared p.Api.get()' the class loader "
              + "'child' @ of the current class, p/Caller0, and the class loader 'world' @ for the method's defining class, p/Api, "
              + "have different Class objects for the type p/Shared used in the signature (p.Caller0" + IN_CHILD + "; p.Api" + IN_PARENT + ")",
              () -> child.run(CALL));
        fails(LinkageError.class, "loader constraint violation: when resolving field \"field\" of type p.Shared, the class loader "
              + "'child' @ of the current class, p.Caller1, and the class loader 'world' @ for the field's defining class, p.Api, "
              + "have different Class objects for type p.Shared (p.Caller1" + IN_CHILD + "; p.Api" + IN_PARENT + ")",
              () -> child.run(code -> code.visitFieldInsn(GETSTATIC, "p/Api", "field", "Lp/Shared;")));
    }

    void overriding() {
        child.aClass("p/Sub", "p/Api").code(ACC_PUBLIC, "give", GIVES, RETURN_NULL);
        fails(LinkageError.class, "loader constraint violation for class p.Sub: when selecting overriding method "
              + "'p.Shared p.Sub.give()' the class loader 'child' @ of the selected method's type p.Sub, and the class loader "
              + "'world' @ for its super type p.Api have different Class objects for the type p.Shared used in the signature (p.Sub"
              + IN_CHILD + "; p.Api" + IN_PARENT + ")", () -> Class.forName("p.Sub", true, child));
        child.aClass("p/Impl", OBJECT, "p/Giver").code(ACC_PUBLIC, "give", GIVES, RETURN_NULL);
        fails(LinkageError.class, "loader constraint violation in interface itable initialization for class p.Impl: when selecting "
              + "method 'p.Shared p.Giver.give()' the class loader 'world' @ for super interface p.Giver, and the class loader "
              + "'child' @ of the selected method's class, p.Impl have different Class objects for the type p.Shared used in the "
              + "signature (p.Giver" + IN_PARENT + "; p.Impl" + IN_CHILD + ")", () -> Class.forName("p.Impl", true, child));
        type(ACC_PUBLIC | ACC_ABSTRACT, "p/Partial", OBJECT, "p/Giver");
        child.aClass("p/Whole", "p/Partial").code(ACC_PUBLIC, "give", GIVES, RETURN_NULL);
        String message = fails(LinkageError.class, null, () -> Class.forName("p.Whole", true, child)).getMessage();
        Check.that(message.contains("overriding method 'p.Shared p.Whole.give()'") && message.contains("super type p.Giver"), message);
    }

    void laterLoading() throws Throwable {
        Check.eq(child.run(CALL), null, "a call before either class is loaded");
        loadClass("p.Shared");
        fails(LinkageError.class, "loader constraint violation: loader 'child' @ wants to load class p.Shared. A different class "
              + "with the same name was previously loaded by 'world' @. (p.Shared" + IN_PARENT + ")", () -> child.loadClass("p.Shared"));
    }

    public static void main(String[] args) throws Throwable {
        new LoaderConstraints(true).members();
        new LoaderConstraints(true).overriding();
        new LoaderConstraints(false).laterLoading();
    }
}

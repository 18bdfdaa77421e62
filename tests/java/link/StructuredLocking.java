// A method that ends with a monitor held, or releases one that it did not take, fails (JVMS 2.11.10).
// options: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import jdk.internal.org.objectweb.asm.Label;

public class StructuredLocking extends ClassWorld {
    /** Steps that stand for several bytecodes. */
    static final int ENTER_A = -1, ENTER_B = -2, EXIT_A = -3, EXIT_B = -4, B_INTO_A = -5, SKIP_NEXT_IF_SAME = -6;

    final Object a = new Object(), b = new Object();
    int count;

    java.lang.reflect.Method assemble(int access, int... steps) throws Exception {
        Type type = add(new Type(V1_5, ACC_PUBLIC, "Locker" + count++, OBJECT));
        type.code(ACC_PUBLIC | ACC_STATIC | access, "lock", "(Ljava/lang/Object;Ljava/lang/Object;)V", code -> {
            Label skipped = null;
            for (int step : steps) {
                Label after = skipped;
                skipped = null;
                if (step == SKIP_NEXT_IF_SAME) {
                    code.visitVarInsn(ALOAD, 0);
                    code.visitVarInsn(ALOAD, 1);
                    code.visitJumpInsn(IF_ACMPEQ, skipped = new Label());
                } else if (step == B_INTO_A) {
                    code.visitVarInsn(ALOAD, 1);
                    code.visitVarInsn(ASTORE, 0);
                } else if (step < 0) {
                    code.visitVarInsn(ALOAD, step == ENTER_A || step == EXIT_A ? 0 : 1);
                    code.visitInsn(step >= ENTER_B ? MONITORENTER : MONITOREXIT);
                } else {
                    code.visitInsn(step);
                }
                if (after != null) code.visitLabel(after);
            }
        });
        return loadClass(type.name).getMethod("lock", Object.class, Object.class);
    }

    void passes(java.lang.reflect.Method method, Object second) throws Exception {
        method.invoke(null, a, second);
        Check.that(!Thread.holdsLock(a) && !Thread.holdsLock(b), "all released");
    }

    void refused(java.lang.reflect.Method method) {
        boolean wasHeld = Thread.holdsLock(a);
        Throwable error = Check.thrown(java.lang.reflect.InvocationTargetException.class, () -> method.invoke(null, a, b));
        Check.eq(error.getCause().toString(), "java.lang.IllegalMonitorStateException", method.toString());
        Check.that(Thread.holdsLock(a) == wasHeld && !Thread.holdsLock(b), "the monitors are as before");
        Check.that(!Thread.holdsLock(method.getDeclaringClass()), "the method's own is released");
    }

    void check(int access) throws Exception {
        refused(assemble(access, ENTER_A, RETURN));
        refused(assemble(access, ENTER_A, ACONST_NULL, ATHROW));
        refused(assemble(access, ENTER_A, ENTER_B, EXIT_B, RETURN));
        refused(assemble(access, ENTER_A, B_INTO_A, EXIT_A, RETURN));
        synchronized (a) {
            refused(assemble(access, EXIT_A, RETURN));
        }
        passes(assemble(access, ENTER_A, EXIT_A, RETURN), b);
        var crossed = assemble(access, ENTER_A, ENTER_B, EXIT_A, EXIT_B, RETURN);
        var sometimes = assemble(access, SKIP_NEXT_IF_SAME, ENTER_A, RETURN);
        for (int i = 0; i < 50_000; i++) {
            passes(crossed, b);
            passes(sometimes, a);
        }
        refused(sometimes);
    }

    public static void main(String[] args) throws Exception {
        StructuredLocking world = new StructuredLocking();
        world.check(0);
        world.check(ACC_SYNCHRONIZED);
    }
}

// Compiled code sees a static final change, as a class file older than version 53 may make it.
// options: -Xbatch --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class ReassignedFinals {
    static final String NAME = "ReassignedFinalsHolder";

    static byte[] holderBytes() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {"java/util/function/IntSupplier", "java/util/function/IntConsumer"};
        writer.visit(V1_8, ACC_PUBLIC, NAME, null, "java/lang/Object", interfaces);
        writer.visitField(ACC_STATIC | ACC_FINAL, "value", "I", null, null);

        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);

        MethodVisitor getter = writer.visitMethod(ACC_PUBLIC, "getAsInt", "()I", null, null);
        getter.visitFieldInsn(GETSTATIC, NAME, "value", "I");
        getter.visitInsn(IRETURN);
        getter.visitMaxs(0, 0);

        MethodVisitor setter = writer.visitMethod(ACC_PUBLIC, "accept", "(I)V", null, null);
        setter.visitVarInsn(ILOAD, 1);
        setter.visitFieldInsn(PUTSTATIC, NAME, "value", "I");
        setter.visitInsn(RETURN);
        setter.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        Object holder = MethodHandles.lookup().defineClass(holderBytes()).getConstructor().newInstance();
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 100_000; i++)
                Check.eq(((IntSupplier) holder).getAsInt(), round, "the field");
            ((IntConsumer) holder).accept(round + 1);
        }
    }
}

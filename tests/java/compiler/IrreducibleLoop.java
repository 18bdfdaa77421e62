// A loop with two ways in computes the right value, and lets a collection begin.
// options: -Xbatch -XX:CompileThreshold=200 --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Method;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class IrreducibleLoop extends ClassLoader {
    static final int WARM = 1000;
    static final int ENTRY = 0, COUNT = 1, CELL = 2, SUM = 3;
    public static volatile int step = 1;

    /**
     * <pre>
     *         if (entry is zero, or is not) goto second
     * first:  cell[0] += count
     * second: sum = sum * 31 + cell[0]; count -= step; if (count > 0) goto first
     * </pre>
     */
    static void writeLoop(MethodVisitor code, int entryTest) {
        Label first = new Label(), second = new Label();
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, SUM);
        code.visitVarInsn(ILOAD, ENTRY);
        code.visitJumpInsn(entryTest, second);

        code.visitLabel(first);
        code.visitVarInsn(ALOAD, CELL);
        emit(code, ICONST_0, DUP2, IALOAD);
        code.visitVarInsn(ILOAD, COUNT);
        emit(code, IADD, IASTORE);

        code.visitLabel(second);
        code.visitVarInsn(ILOAD, SUM);
        code.visitIntInsn(BIPUSH, 31);
        code.visitInsn(IMUL);
        code.visitVarInsn(ALOAD, CELL);
        emit(code, ICONST_0, IALOAD, IADD);
        code.visitVarInsn(ISTORE, SUM);
        code.visitVarInsn(ILOAD, COUNT);
        code.visitFieldInsn(GETSTATIC, "IrreducibleLoop", "step", "I");
        emit(code, ISUB, DUP);
        code.visitVarInsn(ISTORE, COUNT);
        code.visitJumpInsn(IFGT, first);
        code.visitVarInsn(ILOAD, SUM);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    static int expected(boolean skipsFirst, int count) {
        int sum = 0, cell = 0;
        for (boolean skips = skipsFirst; count > 0; count--, skips = false) {
            if (!skips) cell += count;
            sum = sum * 31 + cell;
        }
        return sum;
    }

    Method define(int entryTest) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_PUBLIC, "TwoWaysIn", null, "java/lang/Object", null);
        writeLoop(writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(II[I)I", null, null), entryTest);
        byte[] bytes = writer.toByteArray();
        return defineClass("TwoWaysIn", bytes, 0, bytes.length).getMethod("run", int.class, int.class, int[].class);
    }

    static void collectWhileLooping(Method run) throws Exception {
        step = 0;
        int[] cell = new int[1];
        Thread looper = Check.start(() -> run.invoke(null, 0, 1, cell));
        Check.until(() -> cell[0] != 0, "the loop starts");
        System.gc();
        step = 1;
        looper.join();
    }

    public static void main(String[] args) throws Exception {
        for (int entryTest : new int[] {IFEQ, IFNE}) {
            Method run = new IrreducibleLoop().define(entryTest);
            for (int i = 0; i < WARM; i++) {
                int entry = i % 2, count = i == 0 ? 50_000 : 1 + i % 7;
                boolean skipsFirst = (entry == 0) == (entryTest == IFEQ);
                Check.eq(run.invoke(null, entry, count, new int[1]), expected(skipsFirst, count), "sum");
            }
            collectWhileLooping(run);
        }
        Check.passed();
    }
}

// Bytecode that javac never emits: every stack shuffle, subroutines, unnarrowed values, and nonsense.
// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class HandwrittenBytecode {
    static final int MAX_STACK = 64, MAX_LOCALS = 400;

    /** A class of version 49, which may use jsr and needs no stack maps. Its entry is `long run(int)`. */
    static class Assembly extends ClassLoader {
        final ClassWriter writer = new ClassWriter(0);
        Class<?> defined;

        Assembly() {
            writer.visit(V1_5, ACC_PUBLIC, "Made", null, "java/lang/Object", null);
        }

        Assembly method(int access, String name, String descriptor, Consumer<MethodVisitor> body) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC | access, name, descriptor, null, null);
            body.accept(code);
            code.visitMaxs(MAX_STACK, MAX_LOCALS);
            return this;
        }

        Assembly entry(Consumer<MethodVisitor> body) {
            return method(0, "run", "(I)J", body);
        }

        long run(int argument) throws Throwable {
            if (defined == null) {
                byte[] bytes = writer.toByteArray();
                defined = defineClass("Made", bytes, 0, bytes.length);
            }
            try {
                return (long) defined.getMethod("run", int.class).invoke(null, argument);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    /** Emits random operations on ints and longs, and works out alongside what they must give. */
    static class RandomProgram {
        static final int[] INT_LOCALS = {0, 1, 300}, LONG_LOCALS = {2, 302};
        /** The opcode, the slots that it takes from the top, and the slots that it tucks them under. */
        static final int[][] SHUFFLES = {{DUP, 1, 0}, {DUP_X1, 1, 1}, {DUP_X2, 1, 2}, {DUP2, 2, 0},
                {DUP2_X1, 2, 1}, {DUP2_X2, 2, 2}, {SWAP, 1, 1}, {POP, 1, 0}, {POP2, 2, 0}};
        final Random random;
        final MethodVisitor code;
        final List<Number> stack = new ArrayList<>();
        final Number[] locals = new Number[MAX_LOCALS];

        RandomProgram(Random random, MethodVisitor code) {
            this.random = random;
            this.code = code;
        }

        Number pop() { return stack.remove(stack.size() - 1); }

        boolean topIs(Class<?> type, int count) {
            return stack.size() >= count
                    && stack.subList(stack.size() - count, stack.size()).stream().allMatch(type::isInstance);
        }

        int pick(int[] choices) { return choices[random.nextInt(choices.length)]; }

        void push(Number constant) {
            code.visitLdcInsn(constant);
            stack.add(constant);
        }

        void load(int local) {
            code.visitVarInsn(locals[local] instanceof Long ? LLOAD : ILOAD, local);
            stack.add(locals[local]);
        }

        void store(int local) {
            locals[local] = pop();
            code.visitVarInsn(locals[local] instanceof Long ? LSTORE : ISTORE, local);
        }

        /** The index at which the `slots` slots below `end` start, or -1 if they are not whole values. */
        int start(int end, int slots) {
            while (slots > 0 && end > 0) slots -= stack.get(--end) instanceof Long ? 2 : 1;
            return slots == 0 ? end : -1;
        }

        void shuffle(int opcode, int slots, int under) {
            int top = start(stack.size(), slots), bottom = start(top, under);
            if (bottom < 0) return;
            List<Number> moved = new ArrayList<>(stack.subList(top, stack.size()));
            if (opcode == POP || opcode == POP2 || opcode == SWAP) stack.subList(top, stack.size()).clear();
            if (opcode != POP && opcode != POP2) stack.addAll(bottom, moved);
            code.visitInsn(opcode);
        }

        void subtract() {
            if (topIs(Integer.class, 2)) {
                code.visitInsn(ISUB);
                stack.add(-pop().intValue() + pop().intValue());
            } else if (topIs(Long.class, 2)) {
                code.visitInsn(LSUB);
                stack.add(-pop().longValue() + pop().longValue());
            }
        }

        /** Ends the block, with whatever is on the stack. One edge increments a local. */
        void branch() {
            Label join = new Label();
            if (!topIs(Integer.class, 2)) {
                code.visitJumpInsn(GOTO, join);
            } else {
                code.visitJumpInsn(IF_ICMPLT, join);
                code.visitIincInsn(1, 1);
                if (pop().intValue() <= pop().intValue()) locals[1] = locals[1].intValue() + 1;
            }
            code.visitLabel(join);
        }

        void step() {
            switch (stack.size() > 20 ? 3 : random.nextInt(10)) {
                case 0 -> push(random.nextBoolean() ? (Number) random.nextInt(3) : (Number) random.nextLong());
                case 1, 2 -> load(pick(random.nextInt(4) == 0 ? LONG_LOCALS : INT_LOCALS));
                case 3 -> {
                    if (!stack.isEmpty()) store(pick(topIs(Long.class, 1) ? LONG_LOCALS : INT_LOCALS));
                }
                case 4 -> subtract();
                case 5 -> {
                    int local = pick(INT_LOCALS), amount = random.nextInt(600) - 300;
                    code.visitIincInsn(local, amount);
                    locals[local] = locals[local].intValue() + amount;
                }
                case 6 -> branch();
                default -> {
                    int[] row = SHUFFLES[random.nextInt(SHUFFLES.length)];
                    shuffle(row[0], row[1], row[2]);
                }
            }
        }

        /** Ends by returning a hash of the stack and the locals, which is also the result here. */
        long write(int argument) {
            locals[0] = argument;
            for (int local : new int[] {1, 300}) { push(random.nextInt()); store(local); }
            for (int local : LONG_LOCALS) { push(random.nextLong()); store(local); }
            for (int i = 0; i < 200; i++) step();
            for (int local : INT_LOCALS) load(local);
            for (int local : LONG_LOCALS) load(local);
            long hash = 0;
            emit(code, LCONST_0);
            code.visitVarInsn(LSTORE, 4);
            while (!stack.isEmpty()) {
                if (topIs(Integer.class, 1)) emit(code, I2L);
                code.visitVarInsn(LLOAD, 4);
                code.visitLdcInsn(31L);
                emit(code, LMUL, LADD);
                code.visitVarInsn(LSTORE, 4);
                hash = hash * 31 + pop().longValue();
            }
            code.visitVarInsn(LLOAD, 4);
            emit(code, LRETURN);
            return hash;
        }
    }

    static void randomPrograms() throws Throwable {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            long[] expected = {0};
            Assembly program = new Assembly().entry(code -> expected[0] = new RandomProgram(random, code).write(7));
            Check.eq(program.run(7), expected[0], "random program " + seed);
        }
    }

    /** Appends a decimal digit to the long in local 2. */
    static void digit(MethodVisitor code, int digit) {
        code.visitVarInsn(LLOAD, 2);
        code.visitLdcInsn(10L);
        emit(code, LMUL);
        code.visitLdcInsn((long) digit);
        emit(code, LADD);
        code.visitVarInsn(LSTORE, 2);
    }

    /** The inner subroutine returns (0), throws (1), jumps to the outer one's end (2), or out of both (3). */
    static void subroutines() throws Throwable {
        Assembly program = new Assembly().entry(code -> {
            Label outer = new Label(), inner = new Label(), end = new Label(), caught = new Label();
            Label normal = new Label(), throwing = new Label(), both = new Label(), last = new Label();
            code.visitTryCatchBlock(inner, last, caught, null);
            emit(code, LCONST_0);
            code.visitVarInsn(LSTORE, 2);
            code.visitJumpInsn(JSR, outer);
            digit(code, 1);
            code.visitJumpInsn(JSR, outer);
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(caught);
            emit(code, POP);
            digit(code, 9);
            code.visitLabel(end);
            code.visitVarInsn(LLOAD, 2);
            emit(code, LRETURN);

            code.visitLabel(outer);
            code.visitVarInsn(ASTORE, 4);
            digit(code, 2);
            code.visitJumpInsn(JSR, inner);
            digit(code, 3);
            code.visitLabel(both);
            code.visitVarInsn(RET, 4);

            code.visitLabel(inner);
            code.visitVarInsn(ASTORE, 300);
            digit(code, 4);
            code.visitVarInsn(ILOAD, 0);
            code.visitTableSwitchInsn(0, 2, end, normal, throwing, both);
            code.visitLabel(throwing);
            emit(code, ACONST_NULL, ATHROW);
            code.visitLabel(normal);
            code.visitVarInsn(RET, 300);
            code.visitLabel(last);
        });
        long[] expected = {2431243, 249, 24124, 24};
        for (int way = 0; way < expected.length; way++) Check.eq(program.run(way), expected[way], "way " + way);
    }

    static void narrowing() throws Throwable {
        String types = "ZBCS";
        int[] arrayCodes = {T_BOOLEAN, T_BYTE, T_CHAR, T_SHORT}, loads = {BALOAD, BALOAD, CALOAD, SALOAD};
        int wide = 0x1234_8182;
        long[] expected = {0, (byte) wide, (char) wide, (short) wide};
        for (int i = 0; i < types.length(); i++) {
            String type = types.substring(i, i + 1);
            int arrayCode = arrayCodes[i], load = loads[i];
            Assembly result = new Assembly().method(0, "pass", "(I)" + type, code -> {
                code.visitVarInsn(ILOAD, 0);
                emit(code, IRETURN);
            }).entry(code -> {
                code.visitVarInsn(ILOAD, 0);
                code.visitMethodInsn(INVOKESTATIC, "Made", "pass", "(I)" + type, false);
                emit(code, I2L, LRETURN);
            });
            Assembly field = new Assembly().entry(code -> {
                code.visitVarInsn(ILOAD, 0);
                code.visitFieldInsn(PUTSTATIC, "Made", "field", type);
                code.visitFieldInsn(GETSTATIC, "Made", "field", type);
                emit(code, I2L, LRETURN);
            });
            field.writer.visitField(ACC_STATIC, "field", type, null, null);
            Assembly element = new Assembly().entry(code -> {
                emit(code, ICONST_1);
                code.visitIntInsn(NEWARRAY, arrayCode);
                emit(code, ICONST_0, DUP2);
                code.visitVarInsn(ILOAD, 0);
                emit(code, load + IASTORE - IALOAD, load, I2L, LRETURN);
            });
            for (Assembly program : List.of(result, field, element, result, field, element))
                Check.eq(program.run(wide), expected[i], "narrowing to " + type);
        }
    }

    /** The only way round this loop is through a handler that lies above the code it guards. */
    static void loopThroughHandler() throws Throwable {
        Assembly program = new Assembly().method(ACC_SYNCHRONIZED, "run", "(I)J", code -> {
            Label handler = new Label(), start = new Label(), end = new Label();
            code.visitTryCatchBlock(start, end, handler, "java/lang/NegativeArraySizeException");
            code.visitJumpInsn(GOTO, start);
            code.visitLabel(handler);
            emit(code, POP);
            code.visitIincInsn(0, 1);
            code.visitLabel(start);
            code.visitVarInsn(ILOAD, 0);
            code.visitIntInsn(NEWARRAY, T_INT);
            code.visitLabel(end);
            emit(code, ARRAYLENGTH, I2L, LCONST_1, LADD, LRETURN);
        });
        Check.eq(program.run(-100), 1, "retries");
        Check.that(!Thread.holdsLock(program.defined), "the lock is released");
    }

    static void nonsense() {
        List<Consumer<MethodVisitor>> bodies = List.of(
                code -> emit(code, LRETURN),
                code -> emit(code, NOP),
                code -> emit(code, ICONST_0, IRETURN),
                code -> emit(code, LCONST_0, POP, LCONST_0, LRETURN),
                code -> emit(code, FCONST_0, I2L, LRETURN),
                code -> emit(code, 250),
                code -> emit(code, SIPUSH),
                code -> { code.visitVarInsn(LLOAD, MAX_LOCALS); emit(code, LRETURN); },
                code -> code.visitVarInsn(RET, 0),
                code -> { emit(code, ICONST_1); code.visitIntInsn(NEWARRAY, 3); emit(code, LCONST_0, LRETURN); },
                code -> { for (int i = 0; i < 2 * MAX_STACK; i++) emit(code, LCONST_0); emit(code, LRETURN); },
                code -> {
                    Label top = new Label();
                    code.visitLabel(top);
                    emit(code, ICONST_0);
                    code.visitJumpInsn(GOTO, top);
                },
                code -> {
                    Label self = new Label();
                    code.visitLabel(self);
                    code.visitJumpInsn(JSR, self);
                });
        for (Consumer<MethodVisitor> body : bodies)
            Check.thrown(VerifyError.class, () -> new Assembly().entry(body).run(0));
    }

    public static void main(String[] args) throws Throwable {
        randomPrograms();
        subroutines();
        narrowing();
        loopThroughHandler();
        nonsense();
    }
}

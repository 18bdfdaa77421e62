// Methods at the format's limits verify, and a single fault at the far end of each is still found.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

public class VerifierLimits {
    static final int MAX = 65535, WIDE = 196, GOTO_W = 200;
    /** -Dscale=N divides the counts, for a VM whose verifier needs their product. */
    static final int SCALE = Integer.getInteger("scale", 1);

    /** `shape` is given the opcode that pushes its last int, and then one that pushes a float instead. */
    static void check(IntFunction<RawClass> shape, String complaint) {
        Check.run(() -> shape.apply(ICONST_0).link().getMethod("run").invoke(null));
        String message = Check.thrown(VerifyError.class, shape.apply(FCONST_0)::link).getMessage();
        Check.that(message.startsWith(complaint), message);
    }

    static RawClass store(RawClass raw, int constant, int local) {
        return raw.op(constant, WIDE).op2(constant == ICONST_0 ? ISTORE : FSTORE, local);
    }

    /** The frame follows a return, so nothing has to fill its locals. */
    static RawClass withAllLocals(Object type) {
        return new RawClass().sized(4, MAX).op(RETURN).fullFrame(Collections.nCopies(MAX, type), List.of());
    }

    static RawClass jumpTo(RawClass raw, int target) {
        int distance = target - raw.code.size();
        raw.code.u1(GOTO_W).u4(distance);
        return raw;
    }

    static RawClass manyFrames(int last) {
        RawClass raw = withAllLocals(RawClass.INT).op(NOP);
        for (int i = 0; i < 30_000 / SCALE; i++) {
            raw.frame(250, new RawClass.Bytes()).op(RETURN);
            raw.frame(252, new RawClass.Bytes().u1(RawClass.INT)).op(NOP);
        }
        return jumpTo(store(raw, last, MAX - 1), 1);
    }

    static RawClass manyBranches(int last) {
        RawClass raw = withAllLocals("java/lang/Object").op(RETURN);
        raw.fullFrame(Collections.nCopies(MAX, "java/lang/String"), List.of()).op(NOP);
        for (int i = 0; i < 5_000 / SCALE; i++)
            jumpTo(raw.op(ACONST_NULL, WIDE).op2(ASTORE, 13 * i), 1).sameFrame();
        return raw.op(last, INEG, RETURN);
    }

    static RawClass manyHandlers(int last) {
        int stores = 4_000 / SCALE, targets = 20_000 / SCALE;
        RawClass raw = new RawClass().sized(4, MAX).op(ICONST_0, ISTORE, 0);
        for (int i = 0; i < stores; i++) store(store(raw, ICONST_0, MAX - 1 - i), FCONST_0, MAX - 1 - i);
        int end = store(raw, last, 0).op(RETURN).code.size();
        for (int i = 0; i < targets; i++)
            raw.fullFrame(List.of(RawClass.INT), List.of("java/lang/Throwable")).op(ATHROW);
        for (int i = 0; i < MAX / SCALE; i++) raw.handler(3 + 5 * (i % stores), end, end + i % targets, null);
        return raw;
    }

    static RawClass hugeSwitch(int last) {
        int cases = 13_000 / SCALE;
        RawClass raw = withAllLocals(RawClass.INT).op(ICONST_0, TABLESWITCH, 0);
        int first = raw.code.size() + 4 * (3 + cases) - 2;
        raw.code.u4(first, 1, cases);
        for (int i = 0; i < cases; i++) raw.code.u4(first + i);
        for (int i = 0; i < cases; i++) raw.sameFrame().op(NOP);
        return jumpTo(store(raw, last, MAX - 1), 1);
    }

    static RawClass deepStack(int last) {
        int depth = MAX - 1;
        RawClass raw = new RawClass().sized(MAX, 0).op(RETURN);
        raw.fullFrame(List.of(), Collections.nCopies(depth, RawClass.INT));
        for (int i = 0; i < 8_000 / SCALE; i++) raw.op(DUP).op2(IFEQ, 1 - raw.code.size());
        return jumpTo(raw.op(POP, last), 1);
    }

    static RawClass manyConstructions(int last) {
        RawClass raw = new RawClass().sized(4, MAX).typed(NEW, "java/lang/Object").op(RETURN);
        raw.fullFrame(Collections.nCopies(MAX, RawClass.madeAt(0)), List.of());
        for (int i = 0; i < 10_000 / SCALE; i++)
            raw.op(ALOAD, 0).member(INVOKESPECIAL, "java/lang/Object", "<init>", "()V").op(RETURN).sameFrame();
        return raw.op(last, INEG, RETURN);
    }

    public static void main(String[] args) {
        check(VerifierLimits::manyFrames, "Inconsistent stackmap frames at branch target 1");
        check(VerifierLimits::manyBranches, "Bad type on operand stack");
        check(VerifierLimits::manyHandlers, "Stack map does not match the one at exception handler");
        check(VerifierLimits::hugeSwitch, "Inconsistent stackmap frames at branch target 1");
        check(VerifierLimits::deepStack, "Inconsistent stackmap frames at branch target 1");
        check(VerifierLimits::manyConstructions, "Bad type on operand stack");
        Check.passed();
    }
}

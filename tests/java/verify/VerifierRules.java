// Each rule of type checking refuses what breaks it, with HotSpot's first line, and passes its near miss.
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.List;

public class VerifierRules {
    static final String OBJECT = "java/lang/Object", STRING = "java/lang/String", BAD_OPERAND = "Bad type on operand stack";
    static final int ALOAD_0 = 42;

    static RawClass code(int... bytes) { return new RawClass().op(bytes); }

    static RawClass constructor() { return new RawClass().method("<init>", "()V"); }

    static RawClass returning(String given, String result) {
        return code(ALOAD_0, ARETURN).method("run", "(" + given + ")" + result);
    }

    static void details() {
        String message = code(ICONST_0, FCONST_0, IADD, RETURN).refused(BAD_OPERAND);
        for (String part : List.of("\nException Details:\n", "Raw.run()V @2: iadd\n",
                "Type float (current frame, stack[1]) is not assignable to integer\n"))
            Check.that(message.contains(part), part + " in " + message);
    }

    static void stack() {
        code(POP, RETURN).refused("Operand stack underflow");
        code(ICONST_0, L2I, RETURN).refused("Operand stack underflow");
        code(LCONST_0, DUP2, DUP2, RETURN).refused("Operand stack overflow");
        code(LCONST_0, POP, RETURN).refused(BAD_OPERAND);
        code(LCONST_0, ICONST_0, SWAP, RETURN).refused(BAD_OPERAND);
        code(LCONST_0, ICONST_0, POP2, RETURN).refused(BAD_OPERAND);
        code(LCONST_0, ICONST_0, DUP_X2, POP, L2I, IADD, RETURN).accepted();
        code(NOP).refused("Control flow falls through code end");
        code(255).refused("Bad instruction");
        code(SIPUSH, 0).refused("Bad instruction");
        code(JSR, 0, 3, RETURN).refused("Bad instruction: a8");
    }

    static void locals() {
        code(ILOAD, 4, RETURN).refused("Local variable table overflow");
        code(LCONST_0, LSTORE, 3, RETURN).refused("Local variable table overflow");
        code(LLOAD, 0, RETURN).refused("get long/double overflows locals");
        code(ILOAD, 0, RETURN).refused("Bad local variable type");
        code(FCONST_0, FSTORE, 0, IINC, 0, 1, RETURN).refused("Bad local variable type");
        for (int half = 1; half <= 2; half++)
            code(LCONST_0, LSTORE, 1, ICONST_0, ISTORE, half, LLOAD, 1, RETURN).refused("Bad local variable type");
        code(LCONST_0, LSTORE, 1, ICONST_0, ISTORE, 3, LLOAD, 1, RETURN).accepted();
    }

    static void assignability() {
        returning("Ljava/lang/Integer;", "Ljava/lang/Number;").accepted();
        returning("Ljava/lang/Number;", "Ljava/lang/Integer;").refused("Bad return type");
        returning("Ljava/lang/Object;", "Ljava/lang/Runnable;").accepted();
        returning("[I", "Ljava/lang/Cloneable;").accepted();
        returning("[I", "Ljava/lang/Runnable;").refused("Bad return type");
        returning("[[I", "[Ljava/io/Serializable;").accepted();
        returning("[I", "[Ljava/lang/Object;").refused("Bad return type");
        returning("[B", "[Z").refused("Bad return type");
        returning("[Ljava/lang/Integer;", "[Ljava/lang/Number;").accepted();
        returning("[Ljava/lang/Object;", "[[Ljava/lang/Object;").refused("Bad return type");
        returning("[I", "V").refused("Method does not expect a return value");
        code(RETURN).method("run", "()I").refused("Method expects a return value");
    }

    static void loading() {
        for (String result : List.of("LMissing;", "Ljava/lang/Object;", "Ljava/lang/Runnable;")) {
            RawClass raw = returning("LMissing;", result);
            raw.accepted();
            Check.that(!raw.requested.contains("Missing"), "no need to load the class for " + result);
        }
        returning("LMissing;", "Ljava/lang/Number;").refused(NoClassDefFoundError.class, "Missing");
    }

    static void arrays() {
        code(ICONST_1, NEWARRAY, T_BOOLEAN, ICONST_0, BALOAD, RETURN).accepted();
        code(ICONST_1, NEWARRAY, T_CHAR, ICONST_0, SALOAD, RETURN).refused(BAD_OPERAND + " in saload");
        code(ICONST_1, NEWARRAY, T_INT, ICONST_0, ACONST_NULL, AASTORE, RETURN).refused(BAD_OPERAND + " in aastore");
        code(ICONST_1, NEWARRAY, 3, RETURN).refused("Illegal newarray instruction");
        code().typed(NEW, "[I").op(RETURN).refused("Illegal new instruction");
        code(ICONST_1).typed(ANEWARRAY, "[".repeat(254) + "I").op(RETURN).accepted();
        code(ICONST_1).typed(ANEWARRAY, "[".repeat(255) + "I").op(RETURN)
                .refused("Illegal anewarray instruction, array has more than 255 dimensions");
        code(ICONST_1, DUP).typed(MULTIANEWARRAY, "[I").op(2, RETURN)
                .refused("Illegal dimension in multianewarray instruction: 2");
        code().op2(CHECKCAST, 999).refused("Illegal constant pool index 999 in class Raw");
        code().typed(20, OBJECT).refused("Illegal type at constant pool entry 2 in class Raw");
    }

    static void frames() {
        List<Integer> none = List.of(), oneInt = List.of(RawClass.INT);
        code(GOTO, 0, 3).sameFrame().op(RETURN).accepted();
        code(GOTO, 0, 3, RETURN).refused("Expecting a stackmap frame at branch target 3");
        code(GOTO, 255, 255).refused("Expecting a stackmap frame at branch target -1");
        code(RETURN, RETURN).refused("Expecting a stack map frame");
        code(GOTO, 0, 3).fullFrame(oneInt, none).op(RETURN).refused("Inconsistent stackmap frames at branch target 3");
        code(FCONST_0).fullFrame(none, oneInt).op(RETURN).refused("Instruction type does not match stack map");
        code(BIPUSH).sameFrame().op(0, RETURN).refused("StackMapTable error: bad offset");

        // A frame that has accepted one state must not take that for the next.
        code(ICONST_0, ISTORE, 0).fullFrame(oneInt, none).op(FCONST_0, FSTORE, 0, GOTO, 255, 253)
                .refused("Inconsistent stackmap frames at branch target 3");
        code(ICONST_0).fullFrame(none, oneInt).op(I2F, GOTO, 255, 255)
                .refused("Inconsistent stackmap frames at branch target 1");

        String format = "StackMapTable format error: ";
        code().frame(200, new RawClass.Bytes()).op(RETURN).refused(ClassFormatError.class, format + "reserved frame type");
        code().fullFrame(List.of(9), none).op(RETURN).refused(ClassFormatError.class, format + "bad verification type");
        code().frame(252, new RawClass.Bytes()).op(RETURN)
                .refused(ClassFormatError.class, format + "access beyond the end of attribute");
        code().frame(250, new RawClass.Bytes()).op(RETURN)
                .refused(ClassFormatError.class, format + "bad type array size in method 'void Raw.run()'");
        code().fullFrame(List.of(RawClass.madeAt(0)), none).op(RETURN)
                .refused(ClassFormatError.class, format + "bad offset for Uninitialized in method 'void Raw.run()'");
    }

    static void handlers() {
        String mismatch = "Stack map does not match the one at exception handler ";
        for (int copies : new int[] {1, 20}) {
            for (int end : new int[] {6, 7}) { // The float is in the local only once its store is over.
                RawClass raw = code(ICONST_0, ISTORE, 0, FCONST_0, FSTORE, 0, RETURN)
                        .fullFrame(List.of(RawClass.INT), List.of(OBJECT)).op(RETURN);
                for (int i = 0; i < copies; i++) raw.handler(3, end, 7, null);
                if (end == 6) raw.accepted();
                else raw.refused(mismatch + 7);
            }
        }
        code(RETURN).fullFrame(List.of(), List.of("java/lang/Error")).op(RETURN).handler(0, 1, 1, null).refused(mismatch + 1);
        code(RETURN).catchFrame().op(RETURN).handler(0, 1, 1, STRING)
                .refused("Catch type is not a subclass of Throwable in exception handler 1");
        code(BIPUSH, 0, RETURN).handler(1, 2, 2, null)
                .refused(ClassFormatError.class, "Illegal exception table start_pc 1 in method 'void Raw.run()'");
        constructor().op(ALOAD_0).member(INVOKESPECIAL, OBJECT, "<init>", "()V").op(RETURN)
                .fullFrame(List.of(), List.of(OBJECT)).op(RETURN).handler(1, 4, 5, null).refused(mismatch + 5);
    }

    static RawClass construct(RawClass raw, String owner) { return raw.member(INVOKESPECIAL, owner, "<init>", "()V"); }

    static void construction() {
        constructor().op(RETURN).refused("Constructor must call super() or this() before return");
        constructor().op(GOTO, 0, 3).fullFrame(List.of(), List.of()).op(RETURN)
                .refused("Inconsistent stackmap frames at branch target 3");
        construct(constructor().op(ALOAD_0), STRING).op(RETURN).refused("Bad <init> method call");
        construct(constructor().op(ALOAD_0, DUP, ICONST_0).member(PUTFIELD, "Raw", "own", "I"), OBJECT).op(RETURN).accepted();
        constructor().op(ALOAD_0, ICONST_0).member(PUTFIELD, "Raw", "inherited", "I").refused(BAD_OPERAND + " in putfield");
        code().typed(NEW, STRING).op(ATHROW).refused(BAD_OPERAND);
        construct(code().typed(NEW, STRING), OBJECT).op(RETURN).refused("Call to wrong <init> method");
        construct(construct(code().typed(NEW, STRING).op(DUP), STRING), STRING).op(RETURN)
                .refused("Bad operand type when invoking <init>");
        construct(code().typed(NEW, STRING).op(DUP, ASTORE, 0), STRING).op(ALOAD_0, ARETURN)
                .method("run", "()Ljava/lang/String;").accepted();

        // A constructed object no longer fits the frame in which it was new, in a local or on the stack.
        List<RawClass.Bytes> fresh = List.of(RawClass.madeAt(0)), none = List.of();
        construct(code().typed(NEW, STRING).op(ASTORE, 0).fullFrame(fresh, none).op(ALOAD_0), STRING).op(GOTO, 255, 252)
                .refused("Inconsistent stackmap frames at branch target 5");
        construct(code().typed(NEW, STRING).fullFrame(none, fresh).op(DUP), STRING).op(GOTO, 255, 252)
                .refused("Inconsistent stackmap frames at branch target 3");
    }

    static RawClass onList(String receiver) {
        return code(ALOAD_0).extending("java/util/AbstractList").method("run", "(" + receiver + ")V");
    }

    static void members() {
        String list = "java/util/AbstractList", other = "Ljava/util/ArrayList;", denied = "Bad access to protected ";
        onList("LRaw;").member(GETFIELD, list, "modCount", "I").op(RETURN).accepted();
        onList(other).member(GETFIELD, list, "modCount", "I").op(RETURN).refused(denied + "data in getfield");
        onList(other).op(ICONST_0).member(PUTFIELD, list, "modCount", "I").op(RETURN).refused(denied + "data in putfield");
        onList(other).member(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;").op(RETURN)
                .refused(denied + "data in invokevirtual");
        onList("[I").member(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;").op(RETURN).accepted();
        construct(onList(other).typed(NEW, list), list).op(RETURN).refused(denied + "<init> method");
        onList("LRaw;").member(INVOKESPECIAL, STRING, "length", "()I").op(RETURN)
                .refused("Bad invokespecial instruction: current class isn't assignable to reference class.");
        onList(other).member(INVOKESPECIAL, list, "clear", "()V").op(RETURN).refused(BAD_OPERAND);
        onList(other).member(INVOKEVIRTUAL, OBJECT, "<init>", "()V").op(RETURN).refused("Illegal call to internal method");
        onList(other).member(INVOKEINTERFACE, "java/util/List", "clear", "()V").op(2, 0, RETURN)
                .refused("Inconsistent args count operand in invokeinterface");
    }

    static void oldVersions() {
        for (int version : new int[] {45, 49, 50})
            code(JSR, 0, 4, RETURN, ASTORE, 0, RET, 0).ofVersion(version).accepted();
        code(FCONST_0, INEG, RETURN).ofVersion(49)
                .refused("(class: Raw, method: run signature: ()V) Expecting to find integer on stack");
        Check.thrown(VerifyError.class, code(FCONST_0, INEG, RETURN).ofVersion(50)::link);
        onList("Ljava/util/ArrayList;").member(GETFIELD, "java/util/AbstractList", "modCount", "I").op(RETURN).ofVersion(49)
                .refused("(class: Raw, method: run signature: (Ljava/util/ArrayList;)V) Bad access to protected data");
        returning("LMissing;", "Ljava/lang/Number;").ofVersion(49).refused(NoClassDefFoundError.class, "Missing");
    }

    public static void main(String[] args) {
        details();
        stack();
        locals();
        assignability();
        loading();
        arrays();
        frames();
        handlers();
        construction();
        members();
        oldVersions();
        Check.passed();
    }
}

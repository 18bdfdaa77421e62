// A class file put together from raw bytes, so that it may break any rule. It has one method with code.
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

final class RawClass extends ClassLoader {
    static final int TOP = 0, INT = 1, FLOAT = 2, LONG = 4, NULL = 5, THIS = 6, OBJECT = 7, NEW = 8;

    static final class Bytes extends ByteArrayOutputStream {
        Bytes u1(int... values) {
            for (int value : values) write(value);
            return this;
        }

        Bytes u2(int... values) {
            for (int value : values) u1(value >> 8, value);
            return this;
        }

        Bytes u4(int... values) {
            for (int value : values) u2(value >> 16, value);
            return this;
        }

        Bytes add(Bytes other) {
            writeBytes(other.toByteArray());
            return this;
        }

        Bytes attribute(int name, Bytes body) { return u2(name).u4(body.size()).add(body); }
    }

    final Bytes code = new Bytes();
    /** The names that the VM has asked this loader for. */
    final List<String> requested = new ArrayList<>();
    Runnable beforeLoading = () -> {};
    int version = 61, maxStack = 4, maxLocals = 4;
    String superName = "java/lang/Object", methodName = "run", descriptor = "()V";

    private final Bytes pool = new Bytes(), handlers = new Bytes(), frames = new Bytes();
    private final Map<String, Integer> indices = new HashMap<>();
    private int frameCount, lastFrame = -1;

    private int entry(Bytes entry) {
        return indices.computeIfAbsent(entry.toString(java.nio.charset.StandardCharsets.ISO_8859_1), key -> {
            pool.add(entry);
            return indices.size() + 1;
        });
    }

    int utf8(String text) { return entry(new Bytes().u1(1).u2(text.length()).u1(text.chars().toArray())); }

    int type(String name) { return entry(new Bytes().u1(7).u2(utf8(name))); }

    RawClass op(int... bytes) {
        code.u1(bytes);
        return this;
    }

    RawClass op2(int opcode, int operand) {
        code.u1(opcode).u2(operand);
        return this;
    }

    RawClass typed(int opcode, String name) { return op2(opcode, type(name)); }

    RawClass member(int opcode, String owner, String name, String type) {
        int nameAndType = entry(new Bytes().u1(12).u2(utf8(name), utf8(type)));
        int tag = opcode == 185 ? 11 : type.startsWith("(") ? 10 : 9;
        return op2(opcode, entry(new Bytes().u1(tag).u2(type(owner), nameAndType)));
    }

    RawClass method(String name, String type) {
        methodName = name;
        descriptor = type;
        return this;
    }

    RawClass sized(int stack, int locals) {
        maxStack = stack;
        maxLocals = locals;
        return this;
    }

    RawClass extending(String name) {
        superName = name;
        return this;
    }

    RawClass ofVersion(int major) {
        version = major;
        return this;
    }

    RawClass handler(int start, int end, int target, String caught) {
        handlers.u2(start, end, target, caught == null ? 0 : type(caught));
        return this;
    }

    /** A frame for the next instruction, in one of the forms that have a two-byte offset. */
    RawClass frame(int form, Bytes rest) {
        frames.u1(form).u2(code.size() - lastFrame - 1).add(rest);
        lastFrame = code.size();
        frameCount++;
        return this;
    }

    RawClass sameFrame() { return frame(251, new Bytes()); }

    RawClass catchFrame() { return frame(247, item("java/lang/Throwable")); }

    /** An item is a tag, a class's name or its own bytes. */
    RawClass fullFrame(List<?> locals, List<?> stack) {
        Bytes rest = new Bytes();
        Function<Object, byte[]> encode = item -> item(item).toByteArray();
        for (List<?> items : List.of(locals, stack)) {
            rest.u2(items.size());
            Map<Object, byte[]> encoded = new HashMap<>();
            for (Object item : items) rest.writeBytes(encoded.computeIfAbsent(item, encode));
        }
        return frame(255, rest);
    }

    static Bytes madeAt(int offset) { return new Bytes().u1(NEW).u2(offset); }

    private Bytes item(Object item) {
        if (item instanceof String name) return new Bytes().u1(OBJECT).u2(type(name));
        return item instanceof Integer tag ? new Bytes().u1(tag) : (Bytes) item;
    }

    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        requested.add(name);
        beforeLoading.run();
        return super.loadClass(name, resolve);
    }

    /** The class is named `Raw`, and has an int field `own`. */
    byte[] toBytes() {
        Bytes body = new Bytes().u2(maxStack, maxLocals).u4(code.size()).add(code).u2(handlers.size() / 8).add(handlers);
        body.u2(frameCount > 0 ? 1 : 0);
        if (frameCount > 0) body.attribute(utf8("StackMapTable"), new Bytes().u2(frameCount).add(frames));
        int access = methodName.equals("run") ? 9 : 1;
        Bytes rest = new Bytes().u2(0x21, type("Raw"), type(superName), 0)
                .u2(1, 0, utf8("own"), utf8("I"), 0)
                .u2(1, access, utf8(methodName), utf8(descriptor), 1).attribute(utf8("Code"), body).u2(0);
        return new Bytes().u4(0xcafebabe).u2(0, version, indices.size() + 1).add(pool).add(rest).toByteArray();
    }

    void linkInBootLoader() throws ClassNotFoundException {
        byte[] file = toBytes();
        jdk.internal.misc.Unsafe.getUnsafe().defineClass("Raw", file, 0, file.length, null, null);
        Class.forName("Raw", true, null);
    }

    Class<?> link() throws ClassNotFoundException {
        byte[] file = toBytes();
        defineClass("Raw", file, 0, file.length);
        return Class.forName("Raw", true, this);
    }

    void accepted() { Check.run(this::link); }

    String refused(String firstLine) { return refused(VerifyError.class, firstLine); }

    String refused(Class<? extends Error> kind, String firstLine) {
        String message = Check.thrown(kind, this::link).getMessage();
        Check.eq(message.lines().findFirst().get(), firstLine, "first line");
        return message;
    }
}

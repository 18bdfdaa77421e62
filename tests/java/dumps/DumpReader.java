import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;

/** Reads an HPROF file, and fails a check unless each record has exactly the length that it claims. */
final class DumpReader {
    static final int OBJECT = 2, JAVA_FRAME = 3;
    static final int[] SIZES = {0, 0, 8, 0, 1, 2, 4, 8, 1, 2, 4, 8};

    record Root(int kind, long id, int thread, int frame) {}
    record Field(String name, int type) {}

    static final class Item {
        long type, superclass;
        String name; // Of a class.
        List<Field> declared;
        Map<String, Long> values = Map.of();
        final List<Long> edges = new ArrayList<>(2);
        ByteBuffer elements;
    }

    final Map<Long, Item> items = new HashMap<>();
    final List<Root> roots = new ArrayList<>();
    final Map<Integer, List<String>> traces = new HashMap<>(); // By thread.
    private final Map<Long, String> names = new HashMap<>(), classNames = new HashMap<>(), frames = new HashMap<>();
    private final ByteBuffer in;

    DumpReader(String path) throws IOException {
        in = ByteBuffer.wrap(Files.readAllBytes(Path.of(path)));
        Check.eq(text(19), "JAVA PROFILE 1.0.2\0", "format");
        Check.eq(in.getInt(), 8, "size of an id");
        skip(8);
        for (int tag = 0; tag != 0x2c;) {
            tag = in.get();
            int length = skip(4).getInt(), end = in.position() + length;
            record(tag, end);
            Check.eq(in.position(), end, "end of a record");
        }
        Check.eq(in.remaining(), 0, "bytes after the end");
    }

    private ByteBuffer skip(int count) { return in.position(in.position() + count); }

    private String text(int length) {
        return new String(in.array(), skip(length).position() - length, length, StandardCharsets.UTF_8);
    }

    private String name() { return Objects.requireNonNull(names.get(in.getLong())); }

    private void record(int tag, int end) {
        switch (tag) {
            case 1 -> names.put(in.getLong(), text(end - in.position()));
            case 2 -> {
                long id = skip(4).getLong();
                skip(4);
                classNames.put(id, name());
            }
            case 4 -> frames.put(in.getLong(), name() + name() + " " + name() + ":" + skip(4).getInt());
            case 5 -> {
                List<String> trace = new ArrayList<>();
                traces.put(skip(4).getInt(), trace);
                for (int left = in.getInt(); left > 0; left--) trace.add(Objects.requireNonNull(frames.get(in.getLong())));
            }
            case 0x1c -> { while (in.position() < end) item(in.get() & 0xff, in.getLong()); }
            default -> Check.eq(tag, 0x2c, "tag");
        }
    }

    private void item(int tag, long id) {
        switch (tag) {
            case 1, 2, 3, 8 -> roots.add(new Root(tag, id, in.getInt(), in.getInt()));
            case 4 -> roots.add(new Root(tag, id, in.getInt(), -1));
            case 5, 7, 0xff -> roots.add(new Root(tag, id, 0, -1));
            default -> {
                Item item = new Item();
                Check.that(items.put(id, item) == null, "an id is used once");
                skip(4);
                if (tag == 0x20) readClass(item, id);
                else if (tag == 0x21) readInstance(item);
                else readArray(item, tag == 0x22);
            }
        }
    }

    private long value(Item holder, int type) {
        long value = switch (SIZES[type]) {
            case 1 -> in.get();
            case 2 -> in.getShort();
            case 4 -> in.getInt();
            default -> in.getLong();
        };
        if (type == OBJECT && value != 0) holder.edges.add(value);
        return value;
    }

    private void readClass(Item item, long id) {
        item.name = Objects.requireNonNull(classNames.get(id));
        item.superclass = value(item, OBJECT);
        for (int i = 0; i < 5; i++) value(item, OBJECT);
        Check.eq(skip(4).getShort(), 0, "constants");
        item.values = new HashMap<>();
        item.declared = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) item.values.put(name(), value(item, in.get()));
        for (int left = in.getChar(); left > 0; left--) item.declared.add(new Field(name(), in.get()));
    }

    private void readInstance(Item item) {
        item.type = value(item, OBJECT);
        item.values = new HashMap<>();
        int length = in.getInt(), end = in.position() + length;
        for (Item type = items.get(item.type); type != null; type = items.get(type.superclass))
            for (Field field : type.declared) item.values.put(field.name, value(item, field.type));
        Check.eq(in.position(), end, "end of an instance");
    }

    private void readArray(Item item, boolean holdsObjects) {
        int length = in.getInt();
        if (holdsObjects) item.type = value(item, OBJECT);
        int size = SIZES[holdsObjects ? OBJECT : in.get()];
        item.elements = in.slice(in.position(), length * size);
        if (holdsObjects) for (int i = 0; i < length; i++) value(item, OBJECT);
        else skip(length * size);
    }

    Item classNamed(String name) {
        return items.values().stream().filter(item -> name.equals(item.name)).findAny().orElseThrow();
    }

    List<Long> instancesOf(String name) {
        Item type = classNamed(name);
        return items.keySet().stream().filter(id -> items.get(items.get(id).type) == type).toList();
    }

    /** Fails a check if an edge leads to nothing. */
    Set<Long> reachableFrom(Collection<Long> start) {
        Set<Long> seen = new HashSet<>(start);
        for (Deque<Long> work = new ArrayDeque<>(seen); !work.isEmpty();) {
            Item item = items.get(work.pop());
            Check.that(item != null, "each id is an object's");
            for (long id : item.edges) if (seen.add(id)) work.push(id);
        }
        return seen;
    }
}

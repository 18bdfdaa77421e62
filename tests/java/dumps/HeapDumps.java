// A heap dump is well formed, holds the values, and has a path from a root to each live object.
// options: -Xbatch -XX:CompileOnly=Leaks::hold
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.*;

public class HeapDumps {
    public static void main(String[] args) throws Exception {
        Leaks.make();
        Leaks.dump("live heap.hprof", true);
        Leaks.dump("\ud83d\ude00.hprof", false);
        // The shell names the file by its bytes, whatever the locale.
        Process move = new ProcessBuilder("sh", "-c", "mv $(printf '\\360\\237\\230\\200').hprof all.hprof").start();
        Check.eq(move.waitFor(), 0, "status of moving the file by its name in UTF-8");
        checkFiles(Path.of("live heap.hprof"));

        DumpReader live = new DumpReader("live heap.hprof");
        checkValues(live);
        checkPaths(live);
        DumpReader all = new DumpReader("all.hprof");
        all.reachableFrom(all.items.keySet());
        Check.passed();
    }

    static void checkFiles(Path dump) throws IOException {
        Check.eq(PosixFilePermissions.toString(Files.getPosixFilePermissions(dump)), "rw-------", "mode");
        long size = Files.size(dump);
        refused(dump.toString(), "File exists");
        Check.eq(Files.size(dump), size, "size of the earlier dump");
        refused("missing/a.hprof", "No such file or directory");
        refused(Files.createSymbolicLink(Path.of("link.hprof"), Path.of("target")).toString(), "File exists");
    }

    static void refused(String path, String reason) {
        String message = Check.thrown(IOException.class, () -> Leaks.dump(path, true)).getMessage();
        Check.that(message.contains(reason), message);
    }

    static void checkValues(DumpReader dump) {
        long id = dump.classNamed("Leaks").values.get("values");
        Map<String, Long> fields = new TreeMap<>(dump.items.get(id).values);
        Check.eq(dump.items.get(fields.remove("shorts")).elements.getInt(), 0x0001fffe, "shorts");
        Check.eq(dump.items.get(fields.remove("longs")).elements.getLong(8 * 299_999), -5, "last long");
        Check.eq(dump.items.get(fields.remove("objects")).elements.getLong(8 * 199_999), id, "last object");
        Check.eq(fields, Map.of("z", 1L, "b", -2L, "c", 0x20acL, "s", -300L, "i", 1L << 30, "j", 0x0102030405060708L,
            "f", (long) Float.floatToIntBits(1.5f), "d", Double.doubleToLongBits(-2.25), "inherited", -7L), "fields");
        Check.eq((long) dump.classNamed("Leaks$Values").values.get("staticLong"), Long.MIN_VALUE + 1, "static");
    }

    static void checkPaths(DumpReader dump) {
        Set<Long> reached = dump.reachableFrom(dump.roots.stream().map(DumpReader.Root::id).toList());
        dump.items.forEach((id, item) -> {
            if (!reached.contains(id))
                Check.fail("no path to " + (item.type == 0 ? item.name : "a " + dump.items.get(item.type).name));
        });

        DumpReader.Item loader = dump.items.get(dump.classNamed("Leaks").values.get("loader"));
        Check.that(dump.items.get(loader.values.get("<kept>")).edges.stream()
            .anyMatch(id -> "Leaks$Plugin".equals(dump.items.get(id).name)), "a loader keeps its class");
        Check.that(dump.classNamed("Leaks$Base").values.containsKey("<classValueMap>"), "a class keeps its values");

        List<Long> locals = dump.instancesOf("Leaks$InLocal");
        List<String> holders = dump.roots.stream()
            .filter(root -> root.kind() == DumpReader.JAVA_FRAME && locals.contains(root.id()))
            .map(root -> dump.traces.get(root.thread()).get(root.frame())).distinct().toList();
        Check.eq(holders, List.of("hold(Ljava/util/concurrent/CountDownLatch;)V Leaks.java:45"), "the local's frame");
    }
}

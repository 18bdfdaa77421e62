// -Xbootclasspath/a and --patch-module serve the boot loader from folders and from stored or deflated jars.
// options: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;

public class BootPaths {
    static byte[] emptyClass(String name) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        return writer.toByteArray();
    }

    static Path jarOf(Path jar, String name, int method) throws Exception {
        byte[] bytes = emptyClass(name);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        ZipEntry entry = new ZipEntry(name + ".class");
        entry.setMethod(method);
        entry.setSize(bytes.length);
        entry.setCrc(checksum.getValue());
        try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.setComment("a comment follows the end record");
            out.putNextEntry(entry);
            out.write(bytes);
        }
        return jar;
    }

    @SuppressWarnings("deprecation")
    static void checkInChild() throws Exception {
        for (String name : new String[] {"stored.A", "deflated.A", "InFolder"})
            Check.that(!Class.forName(name, false, null).getModule().isNamed(), name + " is in the unnamed module");
        Check.that(Package.getPackage("stored") != null, "the appended package is known");
        Check.eq(Class.forName("java.lang.Patched").getModule(), Object.class.getModule(), "module of the patch");
        Check.thrown(ClassNotFoundException.class, () -> Class.forName("java.util.Intruder", false, null));
    }

    static int runChild(Path folder) throws Exception {
        Files.write(folder.resolve("InFolder.class"), emptyClass("InFolder"));
        String appended = String.join(":", folder + "/missing.jar",
                Files.writeString(folder.resolve("damaged.jar"), "PK\5\6 and no more than this text").toString(),
                jarOf(folder.resolve("stored.jar"), "stored/A", ZipEntry.STORED).toString(),
                jarOf(folder.resolve("deflated.jar"), "deflated/A", ZipEntry.DEFLATED).toString(),
                jarOf(folder.resolve("intruder.jar"), "java/util/Intruder", ZipEntry.DEFLATED).toString(),
                folder.toString());
        Path patch = jarOf(folder.resolve("patch.jar"), "java/lang/Patched", ZipEntry.DEFLATED);
        return new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-Xbootclasspath/a:" + appended,
                "--patch-module", "java.base=" + patch, "-cp", System.getProperty("java.class.path"), "BootPaths",
                "child").inheritIO().start().waitFor();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            checkInChild();
            return;
        }
        Path folder = Files.createTempDirectory("boot-paths");
        int status = runChild(folder);
        try (var files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
        Check.eq(status, 0, "the child's exit status");
    }
}

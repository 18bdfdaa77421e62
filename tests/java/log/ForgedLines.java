// A class's name cannot start a line in the log.
// options: -Xlog:class+load:file=classes.log:tags --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;

public class ForgedLines {
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "A\nB\rC\033D\u0085E\u2028F\u00e9%s", null, "java/lang/Object", null);
        MethodHandles.lookup().defineClass(writer.toByteArray());
        String log = Files.readString(Path.of("classes.log"));
        Check.that(log.contains("] A\\u000aB\\u000dC\\u001bD\\u0085E\\u2028F\u00e9%s source: "), "the name is escaped");
        Check.that(log.lines().allMatch(line -> line.startsWith("[class,load] ")), "each line is the VM's");
        Check.passed();
    }
}

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;

/** An agent that gives Editions.Callee the bytes of the file that its option names. */
public class Editor {
    public static void premain(String file, Instrumentation instrumentation) throws Exception {
        byte[] edited = Files.readAllBytes(Path.of(file));
        instrumentation.addTransformer(new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
                return "Editions$Callee".equals(name) ? edited : null;
            }
        });
    }
}

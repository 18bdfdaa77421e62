import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** An agent that arrives after the start changes a method of Boolean, a class that every start loads. */
public class Retransforms implements ClassFileTransformer {
    static Instrumentation instrumentation;

    public static void agentmain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] args) throws Exception {
        boolean before = Boolean.parseBoolean("true");
        Retransforms transformer = new Retransforms();
        instrumentation.addTransformer(transformer, true);
        instrumentation.retransformClasses(Boolean.class);
        boolean during = Boolean.parseBoolean("true");
        instrumentation.removeTransformer(transformer);
        instrumentation.retransformClasses(Boolean.class);
        System.gc();
        System.out.println(before + " " + during + " " + Boolean.parseBoolean("true"));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (old != Boolean.class)
            return null;
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        return text.replace("\0\4true", "\0\4sure").getBytes(StandardCharsets.ISO_8859_1);
    }
}

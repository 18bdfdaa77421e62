import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Two loaders each have a Token. The argument says whether a call between them, which names it, ever runs. */
public class Constraints {
    public static class Token {}

    public static class Service {
        public static void touch() {}
        public static void take(Token token) {}
    }

    public static class Client implements Consumer<Boolean> {
        @Override public void accept(Boolean calls) {
            Service.touch();
            if (calls) Service.take(null);
        }
    }

    static class ChildFirst extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            if (!name.endsWith("$Client") && !name.endsWith("$Token")) return super.loadClass(name, resolves);
            try (InputStream file = getResourceAsStream(name.concat(".class"))) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws ReflectiveOperationException {
        ClassLoader child = new ChildFirst();
        var client = (Consumer<Boolean>) child.loadClass("Constraints$Client").getConstructor().newInstance();
        for (int i = 0; i < 500; i++) client.accept(Boolean.valueOf(arguments[0]));
        try {
            boolean differ = Token.class != Class.forName("Constraints$Token", false, child);
            System.out.println(differ ? "result two tokens" : "result one token");
        } catch (LinkageError error) {
            System.out.println("result refused");
        }
    }
}

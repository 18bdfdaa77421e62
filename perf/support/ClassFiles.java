import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.*;

/** Class files, for programs that define classes. */
final class ClassFiles {
    static final class Loader extends ClassLoader {
        Class<?> define(byte[] file) { return defineClass(null, file, 0, file.length); }
    }

    static byte[] of(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A copy with another name: the number stands wherever the file has eight zeros. */
    static byte[] numbered(byte[] file, int number) {
        String digits = Integer.toString(100_000_000 + number).substring(1);
        return new String(file, StandardCharsets.ISO_8859_1).replace("00000000", digits).getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The source has one class, which is named `Made`. */
    static byte[] compile(String source) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        JavaFileObject text = new SimpleJavaFileObject(URI.create("text:///Made.java"), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean ignoresErrors) { return source; }
            @Override public OutputStream openOutputStream() { return file; }
        };
        try (JavaFileManager files = new ForwardingJavaFileManager<>(javac.getStandardFileManager(null, null, null)) {
            @Override public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return text;
            }
        }) {
            if (!javac.getTask(null, files, null, List.of("-proc:none"), null, List.of(text)).call()) throw new AssertionError();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/** What an operator asks of a VM. */
final class Beans {
    /** Runs a diagnostic command, and counts the lines of its output that contain `text`. */
    static long linesOfCommand(String operation, String text) throws JMException {
        Object output = ManagementFactory.getPlatformMBeanServer().invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"),
                operation, new Object[] {new String[0]}, new String[] {String[].class.getName()});
        return output.toString().lines().filter(line -> line.contains(text)).count();
    }

    /** Writes a heap dump, and gives its size. */
    static long dumpHeap() throws IOException {
        Path file = Path.of("heap.hprof");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file.toString(), true);
        long size = Files.size(file);
        Files.delete(file);
        return size;
    }
}

package ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Maven and the VM that it forks for the tests are both Lungo, from JAVA_HOME. */
class VirtualMachineTest {
    private final String home = System.getenv("JAVA_HOME");

    @Test
    void mavenRunsOnLungo() {
        assertEquals("Lungo", System.getProperty("maven.vm.vendor"));
        assertEquals(home, System.getProperty("maven.java.home"));
    }

    @Test
    void testsRunInAFork() throws IOException {
        String command = Files.readString(Path.of("/proc/self/cmdline"));
        assertTrue(command.contains("surefirebooter"), command);
    }

    /** Surefire copies properties into the fork, so the process's own mappings are the evidence. */
    @Test
    void forkIsLungo() throws IOException {
        List<String> mappings = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.endsWith("/libjvm.so"))
                .toList();
        assertFalse(mappings.isEmpty());
        for (String line : mappings) assertTrue(line.endsWith(home + "/lib/server/libjvm.so"), line);
        assertEquals("Lungo", System.getProperty("java.vm.vendor"));
    }
}

// Parked frames finish in their old code, even if the redefinition has to evict some stacks to reach the others.
// options: -Djdk.attach.allowAttachSelf=true -XX:+EnableDynamicAgentLoading -XX:+IgnoreUnrecognizedVMOptions -XX:MaxResidentStacks=8
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.VirtualMachine;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

public class RedefinedWhileParked {
    static final Object LOCK = new Object();
    static final CountDownLatch GATE = new CountDownLatch(1);
    static volatile Instrumentation instrumentation;

    static class Edited {
        /** Since JDK 25 this is the newest frame of a thread that has unmounted. */
        static String block() throws InterruptedException {
            if (Check.RELEASE < 25) GATE.await();
            synchronized (LOCK) { return "old text"; }
        }
    }

    public static void agentmain(String options, Instrumentation given) { instrumentation = given; }

    static void becomeAgent() throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Agent-Class", "RedefinedWhileParked");
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        Path jar = Files.createTempFile("agent", ".jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        VirtualMachine.attach(Long.toString(ProcessHandle.current().pid())).loadAgent(jar.toString());
        Files.delete(jar);
    }

    public static void main(String[] args) throws Exception {
        becomeAgent();
        String original = new String(Check.classBytes("RedefinedWhileParked$Edited"), ISO_8859_1);
        byte[] edited = original.replace("old text", "new text").getBytes(ISO_8859_1);
        List<Thread> threads;
        synchronized (LOCK) {
            threads = Virtual.start(40, index -> Check.eq(Edited.block(), "old text", "a frame from before"));
            Virtual.await(threads, Check.RELEASE < 25 ? Thread.State.WAITING : Thread.State.BLOCKED);
            instrumentation.redefineClasses(new ClassDefinition(Edited.class, edited));
        }
        GATE.countDown();
        Check.join(threads);
        Check.eq(Edited.block(), "new text", "a later call");
        Check.passed();
    }
}

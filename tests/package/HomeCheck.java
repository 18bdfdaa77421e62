// Checks that it runs on Lungo from the given home, and uses each kind of file that a home takes from the JDK.
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneId;
import java.util.zip.GZIPOutputStream;

public class HomeCheck {
    static void check(boolean holds, String what) {
        if (!holds) throw new AssertionError(what);
    }

    static long sumOfSquares(int count) {
        long sum = 0;
        for (long i = 1; i <= count; i++) sum += i * i;
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Path home = Path.of(args[0]).toRealPath();
        check(System.getProperty("java.vm.vendor").equals("Lungo"), "the VM");
        check(System.getProperty("java.home").equals(home.toString()), "java.home");

        check(Files.size(Path.of(URI.create("jrt:/java.base/java/lang/Object.class"))) > 0, "lib/modules");
        check(Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour() == 9, "lib/tzdb.dat");
        check(MessageDigest.getInstance("SHA-256").getDigestLength() == 32, "conf/security");
        check(InetAddress.getLoopbackAddress().isLoopbackAddress(), "libnet.so");
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        new GZIPOutputStream(zipped).close();
        check(zipped.size() == 20, "libzip.so");

        Process child = new ProcessBuilder(home.resolve("bin/java").toString(), "--version").start();
        check(new String(child.getInputStream().readAllBytes()).contains("Lungo"), "a child VM");

        for (int i = 0; i < 20_000; i++) check(sumOfSquares(100) == 338_350, "a hot method");
        System.out.println("the home works");
    }
}

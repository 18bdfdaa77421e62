import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.Host;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;

/**
 * Embedded Tomcat on 127.0.0.1 deploys an application, serves it, and undeploys it, again and again.
 * Prints the resident size after each round. Arguments: APPLICATION_FOLDER MINUTES.
 */
public class Redeployer {
    private static final int REQUESTS_PER_ROUND = 500;
    private static final long MILLISECONDS_PER_ROUND = 10_000;

    private static void serve(int port) throws Exception {
        for (int page = 0; page < REQUESTS_PER_ROUND; page++) {
            try (var in = new URL("http://127.0.0.1:" + port + "/shop/list?page=" + page).openStream()) {
                String reply = new String(in.readAllBytes());
                if (!reply.contains("\"item " + page + ".39\"")) throw new AssertionError(reply);
            }
        }
    }

    private static long residentMegabytes() throws Exception {
        return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) >> 8;
    }

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir("tomcat");
        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", "127.0.0.1");
        tomcat.setConnector(connector);
        Host host = tomcat.getHost();
        tomcat.start();
        long start = System.currentTimeMillis(), duration = (long) (Double.parseDouble(args[1]) * 60_000);
        for (int round = 1; System.currentTimeMillis() - start < duration; round++) {
            Context context = tomcat.addContext("/shop", args[0]);
            Tomcat.addServlet(context, "catalogue", "Catalogue");
            context.addServletMappingDecoded("/list", "catalogue");
            serve(connector.getLocalPort());
            host.removeChild(context);
            var classes = java.lang.management.ManagementFactory.getClassLoadingMXBean();
            System.out.printf("%5d s  round %4d  RSS %4d MB  classes %6d  unloaded %7d%n",
                    (System.currentTimeMillis() - start) / 1000, round, residentMegabytes(),
                    classes.getLoadedClassCount(), classes.getUnloadedClassCount());
            Thread.sleep(Math.max(0, start + round * MILLISECONDS_PER_ROUND - System.currentTimeMillis()));
        }
        tomcat.stop();
        tomcat.destroy();
    }
}

// Two collections are counted. The program then waits for the end of its input, as the target of tests/tools/.
import java.lang.management.ManagementFactory;

public class Idler {
    public static void main(String[] args) throws Exception {
        System.gc();
        System.gc();
        long count = ManagementFactory.getGarbageCollectorMXBeans().get(1).getCollectionCount();
        Check.eq(count, 2, "full collections");
        Check.passed();
        System.in.readAllBytes();
    }
}

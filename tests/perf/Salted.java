/** A workload whose result depends on the property "salt". */
public class Salted extends Harness {
    protected void setUp() {}

    protected void iterate() throws InterruptedException {
        Thread.sleep(1);
        check(Integer.getInteger("salt", 0));
    }

    public static void main(String[] args) throws Exception {
        new Salted().measure(args);
    }
}

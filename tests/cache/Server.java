/** Runs Sum, and then stays until its input ends. */
public class Server {
    public static void main(String[] arguments) throws java.io.IOException {
        Sum.main(arguments);
        System.in.read();
    }
}

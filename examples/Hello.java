/** The program in build/hello.jar: greets, and names the VM that runs it. */
public class Hello {
    public static void main(String[] args) {
        System.out.print("Hello from ");
        System.out.println(System.getProperty("java.vm.name"));
    }
}

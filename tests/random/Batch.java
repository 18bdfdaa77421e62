// Runs the named programs one after another, so that they share the cost of starting a JVM.
public class Batch {
    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names)
            Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
}

/** A hot method with a path that first runs late, whose class says when it is loaded and initialized. */
public class Laziness {
    static int calls;

    static class Late {
        static final int START = calls;

        // An edition takes away its being static, so it needs room for a receiver.
        static synchronized int start() {
            int start = START;
            return start;
        }
    }

    static class Watcher extends java.net.URLClassLoader {
        Watcher() {
            super(new java.net.URL[] {Laziness.class.getProtectionDomain().getCodeSource().getLocation()}, null);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.endsWith("Late"))
                System.setProperty("loaded", System.getProperty("round"));
            return super.findClass(name);
        }
    }

    static int step(boolean isLate) {
        calls++;
        return isLate ? Late.start() : 0;
    }

    public static String run(int firstLate) {
        int last = 0;
        for (int i = 0; i < 2000; i++) {
            System.setProperty("round", Integer.toString(i));
            try {
                last = step(i >= firstLate);
            } catch (IncompatibleClassChangeError error) {
                return "failed in " + error.getStackTrace()[0].getMethodName() + " at " + i;
            }
        }
        return "loaded at " + System.getProperty("loaded") + ", initialized at " + last;
    }

    /** The arguments are the first round that takes the late path, and any other to load its class at once. */
    public static void main(String[] arguments) throws Exception {
        Watcher loader = new Watcher();
        if (arguments.length > 1) {
            System.setProperty("round", "start");
            Class.forName("Laziness$Late", false, loader);
        }
        Object result = loader.loadClass("Laziness").getMethod("run", int.class).invoke(null, Integer.valueOf(arguments[0]));
        System.out.println("result " + result);
    }
}

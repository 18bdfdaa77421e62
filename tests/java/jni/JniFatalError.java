// JNI's FatalError prints its message and aborts the process.
public class JniFatalError {
    static native void fail();

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            System.loadLibrary("jni_fatal_error");
            fail();
            return;
        }
        Process child = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp", System.getProperty("java.class.path"), "JniFatalError", "child").redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes());
        Check.that(output.startsWith("FATAL ERROR in native method: cannot go on\n\tat JniFatalError.fail(Native Method)\n"
                + "\tat JniFatalError.main(JniFatalError.java:8)\n"), output);
        Check.eq(child.waitFor(), 128 + 6, "status after SIGABRT");
        Check.passed();
    }
}

// -Xcheck:jni reports each misuse of JNI, in Lungo's own words, and lets correct code pass.
// options: -Xcheck:jni
import java.util.Map;

public class JniChecked {
    int count;

    static native void keepLast(Object first, Object last);
    static native void misuse(String name);
    static native Object returnStale();
    static native void checkTableIsFull();

    static final Map<String, String> FATAL = Map.ofEntries(
            Map.entry("unattached_thread", "GetVersion: this thread is not attached"),
            Map.entry("deleted_local", "GetStringLength: bad local reference"),
            Map.entry("stale_argument", "GetObjectClass: bad local reference"),
            Map.entry("stale_result", "returnStale: bad local reference"),
            Map.entry("deleted_global", "DeleteGlobalRef: bad global reference"),
            Map.entry("local_as_global", "DeleteGlobalRef: the reference is local, not global"),
            Map.entry("null_string", "GetStringLength: null where an object is needed"),
            Map.entry("object_as_class", "GetMethodID: an instance of java.lang.String where one of java.lang.Class"),
            Map.entry("bad_method_id", "CallVoidMethod: bad method ID"),
            Map.entry("instance_as_static", "CallStaticIntMethod: hashCode is not static"),
            Map.entry("number_as_object", "CallObjectMethod: hashCode returns int"),
            Map.entry("bad_argument", "CallBooleanMethod: bad local reference"),
            Map.entry("field_of_other_type", "GetLongField: the field count holds int"),
            Map.entry("field_of_other_class", "SetIntField: the ID is of a member of JniChecked"),
            Map.entry("array_of_other_type", "GetLongArrayElements: the array holds byte"),
            Map.entry("overrun", "ReleaseIntArrayElements: native code wrote outside the array's 3 elements"),
            Map.entry("foreign_chars", "ReleaseStringUTFChars: the pointer was released before, or not got"),
            Map.entry("throwing_a_string", "Throw: java.lang.String is not a Throwable"));

    static String runChecked(int status, String main, String... arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-client",
                "-Xcheck:jni", "--enable-native-access=ALL-UNNAMED", "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp", System.getProperty("java.class.path"), main);
        builder.command().addAll(java.util.List.of(arguments));
        Process child = builder.redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes());
        Check.eq(child.waitFor(), status, "status after " + output);
        return output;
    }

    static void checkWarnings() throws Exception {
        String output = runChecked(0, "JniChecked", "harmless");
        String[] warnings = {
            "GetVersion: JNI call made with exception pending\n\tat JniChecked.misuse(Native Method)",
            "NewIntArray: JNI call made without checking for an exception from CallIntMethod",
            "FindClass: \"Ljava/lang/String;\" is a descriptor",
            "GetArrayLength: JNI call made within a critical section",
            "misuse: returned within a critical section",
        };
        for (String warning : warnings)
            Check.that(output.contains("WARNING in native method: " + warning), warning + " in " + output);
        Check.eq(output.split("WARNING").length - 1, warnings.length, "warnings in " + output);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_misuse");
        if (args.length > 0) {
            keepLast("first", "last");
            if (args[0].equals("stale_result"))
                returnStale();
            misuse(args[0]);
            return;
        }
        checkTableIsFull();
        for (var misuse : FATAL.entrySet()) {
            String output = runChecked(128 + 6, "JniChecked", misuse.getKey());
            Check.that(output.startsWith("FATAL ERROR in native method: " + misuse.getValue()), output);
        }
        checkWarnings();
        for (String program : new String[] {"JniClasses", "JniData", "JniLinking", "JniReferences", "JniThreads"})
            Check.that(runChecked(0, program).contains("ALL CHECKS PASSED"), program);
        // This one passes null for a receiver on purpose, after its correct calls.
        Check.that(runChecked(128 + 6, "JniCalls").contains("null where an object is needed\n\tat JniCalls.checkDispatch"),
                "JniCalls");
        Check.passed();
    }
}

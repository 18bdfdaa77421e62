// A trace's names are the interned strings of their text, and not others that have the same bytes.
public class InternedNames {
    static StackTraceElement caf\u00e9() { return new Throwable().getStackTrace()[0]; }

    public static void main(String[] args) {
        String sameBytes = "caf\u00c3\u00a9";
        for (int i = 0; i < 2; i++) {
            StackTraceElement element = caf\u00e9();
            Check.that(element.getMethodName() == "caf\u00e9" && element.getMethodName() != sameBytes, "beyond ASCII");
            Check.that(element.getFileName() == "InternedNames.java", "ASCII");
        }
        Check.passed();
    }
}

// Handles work when the library interprets its lambda forms, and so calls the primitives through MemberNames.
// options: -esa -Djava.lang.invoke.MethodHandle.COMPILE_THRESHOLD=1000000
public class InterpretedForms {
    public static void main(String[] arguments) throws Throwable {
        HandleCombinators.main(arguments);
    }
}

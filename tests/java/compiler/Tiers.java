// Compares compiled code with the interpreter, on the same inputs.
import java.util.Arrays;
import java.util.Objects;

final class Tiers {
    /** The usual input comes first, often enough to be compiled before any edge has been seen. */
    private static final int WARM = 600;

    interface Case { Object run(int input) throws Throwable; }

    /** The result, or the class of the exception. Boxes tell the zeros apart, and take all NaNs as equal. */
    static Object outcome(Case body, int input) {
        try {
            return body.run(input);
        } catch (Throwable thrown) {
            return thrown.getClass();
        }
    }

    /** Takes the answers while the body is cold, so there must be fewer inputs than the compile threshold. */
    static void agree(String what, int inputs, Case body) {
        Object[] cold = new Object[inputs];
        for (int input = 0; input < inputs; input++) cold[input] = outcome(body, input);
        give(what, body, cold);
    }

    /** The body must give the wanted outcomes once it is compiled for input 0, and again once it is for all. */
    static void give(String what, Case body, Object... wanted) {
        for (int i = 0; i < WARM; i++) expect(what, body, 0, wanted[0]);
        for (int i = 0; i < WARM; i++) expect(what, body, i % wanted.length, wanted[i % wanted.length]);
    }

    private static void expect(String what, Case body, int input, Object wanted) {
        Object got = outcome(body, input);
        if (!Objects.deepEquals(got, wanted)) {
            Check.fail(what + ", input " + input + ": got, expected " + Arrays.deepToString(new Object[] {got, wanted}));
        }
    }
}

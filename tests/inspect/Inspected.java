// Gives the compiler something of each kind to report. The checks find a line by its comment, as in "// at: divide".
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;

public class Inspected {
    static final int CALLS = 3000;

    static class Pair {
        final int first, second;

        Pair(int first, int second) {
            this.first = first;
            this.second = second;
        }
    }

    static class Shape {
        int sides() {
            return 3;
        }
    }

    static class Square extends Shape {
        @Override
        int sides() {
            return 4;
        }
    }

    static int divide(int dividend, int divisor) {
        return dividend / divisor; // at: divide
    }

    static int seldom(int value) {
        return value * value + (value >> 3) + (value ^ 5) - (value | 9) + (value & 77);
    }

    static int sum(int[] values, int divisor) {
        int total = 0;
        for (int i = 0; i < values.length; i++) {
            Pair pair = new Pair(values[i], i); // at: allocate
            total += divide(pair.first, divisor); // at: call divide
            total ^= Math.max(pair.second, 2); // at: call max
        }
        if (values[0]++ % 250 == 0)
            total += seldom(total); // at: call seldom
        return total;
    }

    static int sidesOf(Shape shape, String classToLoad) {
        try {
            Class.forName(classToLoad); // at: load
        } catch (ClassNotFoundException missing) {
            return 0;
        }
        return shape.sides(); // at: call sides
    }

    static int loop(int value) {
        for (int i = 0; i < 20 * CALLS; i++)
            value = value * 31 + i;
        return value;
    }

    static int operands(int key) {
        long[][] table = new long[2][300];
        key += 1000;
        switch (key) {
            case 1001: return new byte[-7 + key].length;
            case 5000: return (int) (table[1][2] + 12345678901L);
            default: return 100000;
        }
    }

    /** Loaded under other names. */
    public static class Plain {
        public static int plainMethod(int value) {
            return "</script><img src=x onerror=document.title=1><!--".length() + value;
        }
    }

    static String asPoolText(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeUTF(text);
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    static void runUnderOddNames() throws Exception {
        String className = "Inspected</script><b>&amp", methodName = "\"\\\n\0\u00e9\u2028\ud83d\ude00\ud800,*" + "x".repeat(100);
        byte[] plain = Inspected.class.getResourceAsStream("Inspected$Plain.class").readAllBytes();
        byte[] renamed = new String(plain, StandardCharsets.ISO_8859_1)
                .replace(asPoolText("Inspected$Plain"), asPoolText(className))
                .replace(asPoolText("plainMethod"), asPoolText(methodName))
                .getBytes(StandardCharsets.ISO_8859_1);
        Method method = new ClassLoader() {
            final Class<?> defined = defineClass(null, renamed, 0, renamed.length);
        }.defined.getMethod(methodName, int.class);
        for (int i = 0; i < CALLS; i++)
            method.invoke(null, i);
    }

    public static void main(String[] arguments) throws Exception {
        int[] values = new int[3];
        for (int i = 0; i < CALLS; i++) {
            sum(values, 1 + i % 7);
            sidesOf(new Shape(), "Inspected");
            operands(i % 3);
        }
        try {
            sum(values, 0);
        } catch (ArithmeticException expected) {
            sidesOf(new Shape(), "Missing");
            sidesOf(new Shape(), "Inspected$Square");
            loop(1);
            runUnderOddNames();
            System.out.println("finished");
        }
    }
}

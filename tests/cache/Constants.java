/** Hot methods that each read a static final, which a system property sets. */
public class Constants {
    interface Shape {
        int corners();
    }

    static class Triangle implements Shape {
        public int corners() { return 3; }
    }

    static class Square implements Shape {
        public int corners() { return 4; }
    }

    static final boolean FLAG = Boolean.getBoolean("flag");
    static final int NUMBER = Integer.getInteger("number", 1);
    static final String TEXT = System.getProperty("text", "a");
    static final Shape[] SHAPES = {new Triangle(), new Square()};
    static final Shape SHAPE = SHAPES[Integer.getInteger("shape", 0)];

    static int flag() { return FLAG ? 2 : 1; }
    static int number() { return 1000 / NUMBER; }
    static int text() { return TEXT.length() + TEXT.charAt(0) - 'a'; }
    static int shape() { return SHAPE.corners(); }

    public static void main(String[] arguments) {
        int[] sums = new int[4];
        for (int i = 0; i < 500; i++) {
            sums[0] += flag();
            sums[1] += number();
            sums[2] += text();
            sums[3] += shape();
        }
        System.out.println("result ".concat(java.util.Arrays.toString(sums)));
    }
}

// A call site that has settled on one callee, or runs it with no frame, still sees every change and every fault.
import java.util.Objects;
import java.util.function.IntSupplier;

public class CachedCalls {
    static class Base implements IntSupplier {
        int number = -7;
        long wide = Long.MIN_VALUE;
        boolean flag = true;
        byte small = -2;
        int number() { return number; }
        long wide() { return wide; }
        boolean flag() { return flag; }
        byte small() { return small; }
        double constant() { return -0.0; }
        void nothing() { }
        public int getAsInt() { return number; }
    }

    static class Late extends Base {
        int number() { return 99; }
        void nothing() { flag = false; }
        public int getAsInt() { return 98; }
    }

    static int number(Base base) { return base.number(); }
    static void nothing(Base base) { base.nothing(); }
    static int supplied(IntSupplier supplier) { return supplier.getAsInt(); }
    static char charAt(String text, int index) { return text.charAt(index); }
    static Object required(Object object) { return Objects.requireNonNull(object); }
    static void copy(int[] from, int count) { System.arraycopy(from, 0, from, 1, count); }

    public static void main(String[] args) throws Exception {
        Base base = new Base();
        for (int i = 0; i < 5; i++) {
            base.number = -i;
            Check.eq(number(base) + supplied(base), -2 * i, "an int");
            Check.eq(base.wide(), Long.MIN_VALUE, "a long");
            Check.that(base.flag(), "a boolean");
            Check.eq(base.small(), -2, "a byte");
            Check.same(base.constant(), -0.0, "a constant");
            nothing(base);
            Check.eq(charAt(i % 2 == 0 ? "aé" : "a€", 1), i % 2 == 0 ? 'é' : '€', "a character");
            Check.that(required(base) == base, "the argument");
            Check.eq(Math.min(-i, 1) + Math.max(-i, -9), -2 * i, "negative results");
            copy(new int[2], 1);
        }
        Check.thrown(NullPointerException.class, () -> number(null));
        Check.thrown(NullPointerException.class, () -> nothing(null));
        Check.thrown(NullPointerException.class, () -> supplied(null));
        Check.thrown(NullPointerException.class, () -> required(null));
        Check.thrown(StringIndexOutOfBoundsException.class, () -> charAt("a", 1));
        Check.thrown(StringIndexOutOfBoundsException.class, () -> charAt("a", -1));
        Check.thrown(ArrayIndexOutOfBoundsException.class, () -> copy(new int[2], 2));

        Base late = (Base) Class.forName("CachedCalls$Late").getDeclaredConstructor().newInstance();
        for (int i = 0; i < 3; i++) {
            Check.eq(number(late) + supplied(late), 197, "overridden later");
            Check.eq(number(base) + supplied(base), -8, "and the first again");
        }
        nothing(late);
        Check.that(!late.flag, "no longer empty");
        Check.passed();
    }
}

/** A hot call of a method that a subclass overrides. The argument says in which round that is loaded. */
public class Hierarchy {
    static class Base {
        int value() { return 1; }
    }

    static class Derived extends Base {
        @Override int value() { return 2; }
    }

    static int call(Base receiver) {
        return receiver.value();
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        int firstRound = Integer.parseInt(arguments[0]), sum = 0;
        Base base = new Base(), other = base;
        for (int round = 0; round < 1000; round++) {
            if (round == firstRound) other = (Base) Class.forName("Hierarchy$Derived").getDeclaredConstructor().newInstance();
            sum += call(round % 2 == 0 ? base : other);
        }
        System.out.println("result ".concat(Integer.toString(sum)));
    }
}

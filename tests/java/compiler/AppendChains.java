// Chains of appends, which peak code makes without their builder, and what looks like one but is not.
// options: -Xbatch -XX:CompileThreshold=200
public class AppendChains {
    static final String[] TEXTS = {"plain", "", null, "\u00e9\0", "\u20ac wide", "long ".repeat(40)};
    static final long[] NUMBERS = {7, 0, -1, 9, 10, 99, 100, -1000, 999_999_999, Integer.MAX_VALUE, Integer.MIN_VALUE,
            999_999_999_999_999_999L, 1_000_000_000_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE};
    static final char[] CHARS = {'a', '\0', '\u00ff', '\u0100', '\uffff'};
    static StringBuilder kept;
    static int runs;
    String name = "name";

    static String texts(String one, String other) {
        return new StringBuilder().append(one).append(" and ").append(other).toString();
    }

    static String constants(char c) {
        StringBuilder text = new StringBuilder("a");
        text.append("bc").append("def").append("").append("ghijk").append(c).append("lmnopqrstuvwxyz");
        text.append("0123456789012345678901234567890123456789").append((String) null);
        return text.toString();
    }

    static String wideConstants(String between) {
        return new StringBuffer().append("\u20ac").append(between).append("\u03b1\u03b2\u03b3").append("x").toString();
    }

    static String numbers(long number, char c) {
        return new StringBuilder().append(number).append(c).append((int) number).toString();
    }

    /** Any of its loads may throw, and the count must not be repeated then. */
    static String loads(AppendChains holder, Object[] items, int index, String first) {
        runs++;
        return new StringBuilder(first).append(holder.name).append((String) items[index]).append(12 / (index + 2)).toString();
    }

    static Object caught(String[] items, int index) {
        StringBuilder text = null;
        try {
            text = new StringBuilder();
            return text.append("before ").append(items[index]).toString();
        } catch (ArrayIndexOutOfBoundsException e) {
            return text.append("the exception").toString();
        }
    }

    static Object usedAgain(String part) {
        StringBuilder text = new StringBuilder().append('<').append(part);
        return new String[] {text.toString(), text.append('>').toString()};
    }

    static Object escapes(String part) {
        String result = (kept = new StringBuilder().append('<')).append(part).toString();
        return new String[] {result, kept.toString()};
    }

    static Object nested(int number) {
        String inner;
        int next = number;
        String outer = new StringBuilder().append(next++).append(inner = new StringBuilder().append('#').append(next++).toString())
                .append(next).toString();
        return new Object[] {inner, outer, next};
    }

    static boolean isTheEmptyString(String part) {
        return new StringBuilder().append(part).append("").toString() == "";
    }

    static int onlyLength(String part) {
        return new StringBuilder().append(part).append('!').toString().length();
    }

    public static void main(String[] args) {
        int texts = TEXTS.length, chars = CHARS.length;
        Tiers.agree("texts", texts * texts, i -> texts(TEXTS[i % texts], TEXTS[i / texts]));
        Tiers.agree("constants", chars, i -> constants(CHARS[i]));
        Tiers.agree("wide constants", texts, i -> wideConstants(TEXTS[i]));
        Tiers.agree("numbers", NUMBERS.length * chars, i -> numbers(NUMBERS[i / chars], CHARS[i % chars]));
        for (long power = 1; power <= Long.MAX_VALUE / 10; power *= 10) {
            for (long number : new long[] {power - 1, power, -power, power * 10 - 1, Long.highestOneBit(power * 9)})
                Check.eq(numbers(number, ' '), String.join(" ", Long.toString(number), Integer.toString((int) number)), "digits");
        }
        AppendChains holder = new AppendChains();
        Object[] items = {"item", 1};
        Tiers.give("loads", i -> {
            int before = runs;
            try {
                return loads(i == 1 ? null : holder, items, i == 2 ? 1 : i == 3 ? 2 : 0, i == 4 ? null : "first ");
            } finally {
                Check.eq(runs, before + 1, "runs");
            }
        }, "first nameitem6", NullPointerException.class, ClassCastException.class, ArrayIndexOutOfBoundsException.class,
                NullPointerException.class);
        Tiers.give("caught", i -> caught(TEXTS, -i), "before plain", "before the exception");
        Tiers.agree("used again", texts, i -> usedAgain(TEXTS[i]));
        Tiers.agree("escapes", texts, i -> escapes(TEXTS[i]));
        Tiers.give("nested", i -> nested(9), (Object) new Object[] {"#10", "9#1011", 11});
        Tiers.agree("empty", texts, i -> isTheEmptyString(TEXTS[i]));
        Tiers.give("only the length", i -> onlyLength(TEXTS[i]), 6, 1, 5, 3, 7, 201);
        Check.passed();
    }
}

import java.math.BigInteger;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** What each operator does to one lane, by the operator's name. Null for those that have no exact answer. */
final class ScalarOperators {
    interface Ternary { long apply(long a, long b, long c); }
    interface Comparison { boolean holds(long a, long b); }

    static double real(long lane) { return Lanes.asDouble(lane); }

    static LongUnaryOperator unary(String name, Lanes type) {
        if (type.isFloating()) return switch (name) {
            case "NEG" -> a -> type.from(-real(a));
            case "ABS" -> a -> type.from(Math.abs(real(a)));
            case "SQRT" -> a -> type.from(Math.sqrt(real(a)));
            default -> null;
        };
        int spare = 64 - type.bits;
        return switch (name) {
            case "NEG" -> a -> type.from(-a);
            case "ABS" -> a -> type.from(Math.abs(a));
            case "NOT" -> a -> ~a;
            case "ZOMO" -> a -> a == 0 ? 0 : -1;
            case "BIT_COUNT" -> a -> Long.bitCount(type.unsigned(a));
            case "LEADING_ZEROS_COUNT" -> a -> Long.numberOfLeadingZeros(type.unsigned(a)) - spare;
            case "TRAILING_ZEROS_COUNT" -> a -> Math.min(Long.numberOfTrailingZeros(a), type.bits);
            case "REVERSE" -> a -> Long.reverse(a) >> spare;
            case "REVERSE_BYTES" -> a -> Long.reverseBytes(a) >> spare;
            default -> null;
        };
    }

    static long saturated(Lanes type, long a, long b, boolean subtracts, boolean isUnsigned) {
        BigInteger all = BigInteger.ONE.shiftLeft(type.bits).subtract(BigInteger.ONE);
        BigInteger low = BigInteger.valueOf(isUnsigned ? 0 : type.lowest());
        BigInteger left = BigInteger.valueOf(a), right = BigInteger.valueOf(b);
        if (isUnsigned) {
            left = left.and(all);
            right = right.and(all);
        }
        return type.from((subtracts ? left.subtract(right) : left.add(right)).max(low).min(low.add(all)).longValue());
    }

    static long rotatedLeft(Lanes type, long a, long distance) {
        long left = distance & type.bits - 1;
        return left == 0 ? a : type.from(a << left | type.unsigned(a) >>> type.bits - left);
    }

    static LongBinaryOperator binary(String name, Lanes type) {
        if (type.isFloating()) return switch (name) {
            case "ADD" -> (a, b) -> type.from(real(a) + real(b));
            case "SUB" -> (a, b) -> type.from(real(a) - real(b));
            case "MUL" -> (a, b) -> type.from(real(a) * real(b));
            case "DIV" -> (a, b) -> type.from(real(a) / real(b));
            case "MIN" -> (a, b) -> type.from(Math.min(real(a), real(b)));
            case "MAX" -> (a, b) -> type.from(Math.max(real(a), real(b)));
            default -> null;
        };
        int last = type.bits - 1;
        return switch (name) {
            case "ADD" -> (a, b) -> type.from(a + b);
            case "SUB" -> (a, b) -> type.from(a - b);
            case "MUL" -> (a, b) -> type.from(a * b);
            case "DIV" -> (a, b) -> type.from(a / b);
            case "MIN" -> Math::min;
            case "MAX" -> Math::max;
            case "AND" -> (a, b) -> a & b;
            case "AND_NOT" -> (a, b) -> a & ~b;
            case "OR" -> (a, b) -> a | b;
            case "XOR" -> (a, b) -> a ^ b;
            case "LSHL" -> (a, b) -> type.from(a << (b & last));
            case "ASHR" -> (a, b) -> a >> (b & last);
            case "LSHR" -> (a, b) -> type.from(type.unsigned(a) >>> (b & last));
            case "ROL" -> (a, b) -> rotatedLeft(type, a, b);
            case "ROR" -> (a, b) -> rotatedLeft(type, a, -b);
            case "UMIN" -> (a, b) -> Long.compareUnsigned(a, b) < 0 ? a : b;
            case "UMAX" -> (a, b) -> Long.compareUnsigned(a, b) > 0 ? a : b;
            case "SADD", "SSUB", "SUADD", "SUSUB" -> (a, b) -> saturated(type, a, b, name.endsWith("SUB"), name.startsWith("SU"));
            default -> null;
        };
    }

    static Ternary ternary(String name, Lanes type) {
        if (!type.isFloating()) return name.equals("BITWISE_BLEND") ? (a, b, c) -> a & ~c | b & c : null;
        if (!name.equals("FMA")) return null;
        if (type == Lanes.DOUBLE) return (a, b, c) -> type.from(Math.fma(real(a), real(b), real(c)));
        return (a, b, c) -> type.from(Math.fma((float) real(a), (float) real(b), (float) real(c)));
    }

    static Comparison comparison(String name, Lanes type) {
        if (name.startsWith("U")) {
            Comparison signed = comparison(name.substring(name.length() - 2), type);
            return type.isFloating() ? null : (a, b) -> signed.holds(a + Long.MIN_VALUE, b + Long.MIN_VALUE);
        }
        Comparison less = type.isFloating() ? (a, b) -> real(a) < real(b) : (a, b) -> a < b;
        Comparison equal = type.isFloating() ? (a, b) -> real(a) == real(b) : (a, b) -> a == b;
        return switch (name) {
            case "EQ" -> equal;
            case "NE" -> (a, b) -> !equal.holds(a, b);
            case "LT" -> less;
            case "GT" -> (a, b) -> less.holds(b, a);
            case "LE" -> (a, b) -> less.holds(a, b) || equal.holds(a, b);
            default -> (a, b) -> less.holds(b, a) || equal.holds(a, b);
        };
    }

    /** The result of a reduction of no lanes. Null if the operator is not one that the compiler reduces with. */
    static Long identity(String name, Lanes type) {
        return switch (name) {
            case "ADD", "OR", "XOR" -> type.from(0);
            case "MUL" -> type.from(1);
            case "AND" -> type.from(-1);
            case "MIN" -> type.isFloating() ? type.from(Double.POSITIVE_INFINITY) : ~type.lowest();
            case "MAX" -> type.isFloating() ? type.from(Double.NEGATIVE_INFINITY) : type.lowest();
            default -> null;
        };
    }
}

package ledger;

import java.math.BigDecimal;
import java.util.Arrays;

/** An account that cannot be overdrawn. As a program, it prints the balance after the amounts given. */
public record Ledger(BigDecimal balance) {
    public Ledger {
        if (balance.signum() < 0) throw new IllegalArgumentException("overdrawn by " + balance.negate());
    }

    public static Ledger of(String... amounts) {
        return new Ledger(Arrays.stream(amounts).map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    public static void main(String[] amounts) {
        System.out.println(of(amounts).balance());
    }
}

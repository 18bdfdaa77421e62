package ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
    @ParameterizedTest
    @CsvSource({"1, 2, 3", "0.10, 0.20, 0.30", "5.00, -5.00, 0.00"})
    void addsExactly(String first, String second, BigDecimal balance) {
        assertEquals(new Ledger(balance), Ledger.of(first, second));
    }

    @Test
    void refusesAnOverdraft() {
        Exception refusal = assertThrows(IllegalArgumentException.class, () -> Ledger.of("1", "-3"));
        assertEquals("overdrawn by 2", refusal.getMessage());
    }
}

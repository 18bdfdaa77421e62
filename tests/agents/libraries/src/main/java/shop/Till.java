package shop;

import java.time.DayOfWeek;
import java.time.LocalDate;

public class Till {
    private final Prices prices;

    public Till(Prices prices) {
        this.prices = prices;
    }

    public static Till withUsualPrices() {
        return new Till(new Prices());
    }

    public int total(String... items) {
        int sum = 0;
        for (String item : items) sum += prices.of(item);
        return sum > 100_000 ? sum : sum + sum * Prices.taxPercent() / 100;
    }

    public boolean isOpen() {
        return LocalDate.now().getDayOfWeek() != DayOfWeek.SUNDAY;
    }
}

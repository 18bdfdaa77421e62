package shop;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.mockito.Mockito.*;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.Before;
import org.junit.Test;

public class TillTest {
    /** So that each mock has to replace code that has been compiled. */
    @Before
    public void warmUp() {
        Till till = Till.withUsualPrices();
        for (int i = 0; i < 2_000_000; i++) assertEquals(900, till.total("tea", "cake"));
    }

    @Test
    public void finalClass() {
        Prices prices = mock(Prices.class);
        when(prices.of("tea")).thenReturn(100);
        assertEquals(240, new Till(prices).total("tea", "tea"));
        verify(prices, times(2)).of("tea");
    }

    @Test
    public void staticMethod() {
        try (var mocked = mockStatic(Prices.class)) {
            mocked.when(Prices::taxPercent).thenReturn(50);
            assertEquals(450, Till.withUsualPrices().total("tea"));
        }
        assertEquals(360, Till.withUsualPrices().total("tea"));
    }

    @Test
    public void constructor() {
        try (var mocked = mockConstruction(Prices.class, (prices, context) -> when(prices.of(any())).thenReturn(10))) {
            assertEquals(12, Till.withUsualPrices().total("anything"));
            assertEquals(1, mocked.constructed().size());
        }
    }

    @Test
    public void classesOfTheJdk() {
        LocalDate sunday = LocalDate.of(2024, 3, 3);
        try (var mocked = mockStatic(LocalDate.class, CALLS_REAL_METHODS)) {
            mocked.when(LocalDate::now).thenReturn(sunday);
            assertFalse(Till.withUsualPrices().isOpen());
        }
        List<String> spied = spy(new ArrayList<>(List.of("tea")));
        doReturn(5).when(spied).size();
        assertEquals("5 tea", spied.size() + " " + spied.get(0));
    }
}

package shop;

import jakarta.annotation.PostConstruct;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A catalogue in H2, served as JSON. */
@SpringBootApplication
@RestController
public class Shop {
    private final Products products;
    private final Random random = new Random(1);

    Shop(Products products) { this.products = products; }

    private Product product(long id) {
        Product product = new Product();
        product.id = id;
        product.name = "Article " + Long.toString(random.nextLong(), 36);
        product.category = random.nextInt(100);
        product.price = BigDecimal.valueOf(random.nextInt(100_000), 2);
        return product;
    }

    @PostConstruct
    void fill() { products.saveAll(LongStream.range(0, 2000).mapToObj(this::product).toList()); }

    @GetMapping("/products/{id}")
    Product one(@PathVariable long id) { return products.findById(id).orElseThrow(); }

    @GetMapping("/categories/{category}")
    List<Product> all(@PathVariable int category) { return products.findByCategoryOrderByPriceDescIdAsc(category); }

    /** Writes in a transaction, and leaves the table as it was. */
    @GetMapping("/categories/{category}/trial")
    @Transactional
    public Map<String, BigDecimal> totalWithTrial(@PathVariable int category) {
        Product trial = new Product();
        trial.id = -Thread.currentThread().getId();
        trial.category = category;
        trial.price = BigDecimal.ONE;
        trial = products.saveAndFlush(trial);
        BigDecimal total = products.total(category);
        products.delete(trial);
        return Map.of("total", total);
    }

    public static void main(String[] args) { SpringApplication.run(Shop.class, args); }
}

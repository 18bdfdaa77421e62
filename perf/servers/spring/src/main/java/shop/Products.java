package shop;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

public interface Products extends JpaRepository<Product, Long> {
    List<Product> findByCategoryOrderByPriceDescIdAsc(int category);

    @Query("select sum(p.price) from Product p where p.category = :category")
    BigDecimal total(int category);
}

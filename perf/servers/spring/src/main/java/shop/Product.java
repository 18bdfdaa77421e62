package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;
import java.math.BigDecimal;

@Entity
@Table(indexes = @Index(columnList = "category"))
public class Product {
    @Id public long id;
    public String name;
    public int category;
    public BigDecimal price;
}

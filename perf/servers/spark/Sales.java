import java.util.List;
import java.util.Scanner;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Each line of input runs a shuffle of objects, and a join with an aggregation in SQL. */
public class Sales {
    static final int PARTS = 4, WORDS = 400_000, SALES = 2_000_000;

    static long shuffle(JavaSparkContext context) {
        return context.parallelize(IntStream.range(0, PARTS).boxed().toList(), PARTS)
            .flatMap(part -> IntStream.range(0, WORDS / PARTS).mapToObj(i -> "word" + (i * 7919L + part) % 50_021).iterator())
            .mapToPair(word -> new Tuple2<>(word, 1L))
            .reduceByKey(Long::sum)
            .map(count -> count._1.hashCode() * count._2)
            .reduce(Long::sum);
    }

    static List<?> query(SparkSession spark) {
        return spark.sql("""
            select region, count(*), sum(cents), max(name), count(distinct customer)
            from (select pmod(hash(id), 100000) customer, pmod(hash(id, 1), 10000) cents from range(%d))
            join (select id customer, concat('region ', id %% 37) region, md5(string(id)) name from range(100000))
            using (customer) group by region order by region""".formatted(SALES)).collectAsList();
    }

    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().config("spark.sql.shuffle.partitions", PARTS).getOrCreate();
        JavaSparkContext context = new JavaSparkContext(spark.sparkContext());
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) {
            long start = System.nanoTime();
            long checksum = shuffle(context) + query(spark).toString().hashCode();
            double milliseconds = (System.nanoTime() - start) / 1e6;
            System.out.println("round {\"per_second\": " + (WORDS + SALES) * 1e3 / milliseconds + ", \"p99_ms\": " + milliseconds
                               + ", \"checksum\": " + checksum + "}");
        }
        spark.stop();
    }
}

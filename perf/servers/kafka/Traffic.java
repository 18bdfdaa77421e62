import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Traffic ADDRESS: for each line of input a producer sends the same records, and a consumer of a group reads them. */
public class Traffic {
    static final String TOPIC = "orders";
    static final int RECORDS = 300_000;

    static void produce(KafkaProducer<String, String> producer) {
        Random random = new Random(1);
        for (int i = 0; i < RECORDS; i++) {
            String order = "{\"order\":" + i + ",\"article\":\"A-" + random.nextInt(5000) + "\",\"cents\":" + random.nextInt()
                           + ",\"state\":\"accepted\",\"channel\":\"web\"}";
            producer.send(new ProducerRecord<>(TOPIC, "customer-" + random.nextInt(1000), order));
        }
        producer.flush();
    }

    static void round(KafkaProducer<String, String> producer, KafkaConsumer<String, String> consumer) {
        long start = System.nanoTime(), checksum = 0;
        long[] delays = new long[RECORDS];
        var sending = CompletableFuture.runAsync(() -> produce(producer));
        for (int count = 0; count < RECORDS;) {
            var records = consumer.poll(Duration.ofSeconds(60));
            if (records.isEmpty()) throw new IllegalStateException("only " + count + " records came");
            long now = System.currentTimeMillis();
            for (ConsumerRecord<String, String> record : records) {
                checksum += (long) record.key().hashCode() * record.value().hashCode() + record.partition();
                delays[count++] = now - record.timestamp();
            }
        }
        sending.join();
        double perSecond = RECORDS * 1e9 / (System.nanoTime() - start);
        Arrays.sort(delays);
        System.out.println("round {\"per_second\": " + perSecond + ", \"p99_ms\": " + delays[RECORDS / 100 * 99]
                           + ", \"checksum\": " + checksum + "}");
    }

    public static void main(String[] args) {
        Map<String, Object> sending = Map.of("bootstrap.servers", args[0], "compression.type", "lz4");
        Map<String, Object> reading = Map.of("bootstrap.servers", args[0], "group.id", "billing", "auto.offset.reset", "earliest");
        try (var producer = new KafkaProducer<>(sending, new StringSerializer(), new StringSerializer());
             var consumer = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(TOPIC));
            for (Scanner input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) round(producer, consumer);
        }
    }
}

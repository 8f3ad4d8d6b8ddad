package dev.logcensus.fleet.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The experiment of Hu, Guo and Chen, "A Mining Algorithm of Frequent Items in Data Streams Based
 * on Apache Storm": 10,000 events of six items and three types, here as log records.
 */
public final class PaperExperiment {
  public static final int EVENTS = 10_000;

  public static final String RULES =
      """
      types:
        - { name: message, logger: message, weight: 6 }
        - { name: dmesg, logger: dmesg, weight: 1 }
        - { name: nginx, logger: nginx, weight: 3 }
      """;

  private record Item(String type, int events, String message) {}

  private static final List<Item> ITEMS =
      List.of(
          new Item("message", 1300, "A: started session %s of user root"),
          new Item("dmesg", 4600, "B: dropped %s packets, the receive ring is full"),
          new Item("nginx", 600, "C: client sent a body of %s bytes, which is too large"),
          new Item("nginx", 2700, "D: upstream timed out after %s ms"),
          new Item("message", 500, "E: clock stepped by %s ms"),
          new Item("nginx", 300, "F: worker process %s exited on a signal"));

  private PaperExperiment() {}

  /**
   * Returns the records, shuffled and spread over four hosts. They carry no time, so the Kafka
   * timestamp applies.
   */
  public static List<byte[]> records() {
    Random random = new Random(1);
    List<byte[]> records = new ArrayList<>();
    for (Item item : ITEMS) {
      for (int i = 0; i < item.events; i++) {
        JsonObject record = new JsonObject();
        record.addProperty("type", item.type);
        record.addProperty("service", item.type.equals("nginx") ? "web" : "system");
        record.addProperty("host", "host-" + random.nextInt(4));
        record.addProperty("message", item.message.formatted(100 + random.nextInt(900)));
        records.add(record.toString().getBytes(UTF_8));
      }
    }
    Collections.shuffle(records, random);
    return records;
  }

  /** Sends the records, and returns when the broker has them all. */
  public static void send(Settings settings, List<byte[]> records)
      throws ExecutionException, InterruptedException {
    try (KafkaProducer<byte[], byte[]> producer = Clients.producer(settings, Map.of())) {
      List<Future<?>> sent = new ArrayList<>();
      for (byte[] record : records) {
        sent.add(producer.send(new ProducerRecord<>(settings.eventsTopic(), record)));
      }
      for (Future<?> one : sent) {
        one.get();
      }
    }
  }
}

package dev.logcensus.programs.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Creates topics, fills them, and reads all of them in each of three consumer groups. */
final class ClientWorkload {
  private static final List<String> TOPICS = List.of("orders", "refunds");
  private static final List<String> GROUPS = List.of("billing", "shipping", "audit");
  private static final int RECORDS = 120;

  private final Map<String, Object> connection;

  ClientWorkload(String broker) {
    connection = Map.of("bootstrap.servers", broker, "enable.metrics.push", false);
  }

  void run() throws InterruptedException, ExecutionException {
    try (Admin admin = Admin.create(connection)) {
      admin
          .createTopics(TOPICS.stream().map(name -> new NewTopic(name, 3, (short) 1)).toList())
          .all()
          .get();
      produce();
      ExecutorService threads = Executors.newCachedThreadPool();
      List<Callable<Integer>> groups =
          GROUPS.stream().<Callable<Integer>>map(group -> () -> consume(group)).toList();
      for (Future<Integer> group : threads.invokeAll(groups)) {
        group.get();
      }
      threads.shutdown();
      admin.deleteTopics(List.of("refunds")).all().get();
    }
  }

  private void produce() throws InterruptedException, ExecutionException {
    try (var producer =
        new KafkaProducer<>(connection, new StringSerializer(), new StringSerializer())) {
      for (int i = 0; i < RECORDS; i++) {
        producer.send(new ProducerRecord<>(TOPICS.get(i % 2), "key" + i, "value" + i)).get();
      }
    }
  }

  private int consume(String group) {
    Map<String, Object> settings = new HashMap<>(connection);
    settings.putAll(
        Map.of(
            "group.id",
            group,
            "auto.offset.reset",
            "earliest",
            "max.poll.records",
            10,
            "fetch.max.wait.ms",
            100));
    int read = 0;
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(TOPICS);
      while (read < RECORDS) {
        read += consumer.poll(Duration.ofMillis(200)).count();
        consumer.commitSync();
      }
    }
    return read;
  }
}

package dev.logcensus.programs.kafka;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.mom.kafka.KafkaAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.layout.PatternLayout;

/** Logs to the broker with Log4j's Kafka appender, and saves what a consumer then gets. */
final class LogShipping {
  private static final String TOPIC = "logs";
  private static final int ROUNDS = 100;

  private LogShipping() {}

  static void run(String broker, Path received) throws IOException {
    addAppender(broker);
    Logger log = LogManager.getLogger("shop");
    for (int i = 0; i < ROUNDS; i++) {
      log.info("Order {} has shipped", i);
      log.error("Payment {} has failed", i, new IllegalStateException("No money"));
    }
    List<String> events = new ArrayList<>();
    StringDeserializer text = new StringDeserializer();
    try (var consumer = new KafkaConsumer<>(Map.of("bootstrap.servers", broker), text, text)) {
      List<TopicPartition> partition = List.of(new TopicPartition(TOPIC, 0));
      consumer.assign(partition);
      consumer.seekToBeginning(partition);
      while (events.size() < 2 * ROUNDS) {
        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
          events.add(record.value());
        }
      }
    }
    Files.writeString(received, String.join("\0", events));
  }

  private static void addAppender(String broker) {
    LoggerContext context = LoggerContext.getContext(false);
    KafkaAppender.Builder<?> builder = KafkaAppender.newBuilder();
    builder.setTopic(TOPIC);
    builder.setSyncSend(true);
    builder.setName("KAFKA");
    builder.setConfiguration(context.getConfiguration());
    builder.setLayout(PatternLayout.newBuilder().setPattern("%d %t %p %c %m%n").build());
    builder.setPropertyArray(new Property[] {Property.createProperty("bootstrap.servers", broker)});
    Appender appender = builder.build();
    appender.start();
    LoggerConfig logger = new LoggerConfig("shop", Level.INFO, true);
    logger.addAppender(appender, null, null);
    context.getConfiguration().addLogger("shop", logger);
    context.updateLoggers();
  }
}

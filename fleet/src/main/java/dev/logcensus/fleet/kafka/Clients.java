package dev.logcensus.fleet.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Creates Kafka clients and topics. The user's settings override our defaults, except for those
 * that exact counting depends on.
 */
public final class Clients {
  private static final int CHECK_MILLIS = 10_000;

  private Clients() {}

  public static KafkaConsumer<byte[], byte[]> consumer(Settings settings, Map<String, ?> defaults) {
    Map<String, Object> config = new HashMap<>(defaults);
    config.putAll(settings.kafka());
    config.put("group.id", settings.name());
    config.put("enable.auto.commit", false);
    config.put("allow.auto.create.topics", false);
    config.put("isolation.level", "read_committed");
    config.put("auto.offset.reset", "none");
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public static KafkaProducer<byte[], byte[]> producer(Settings settings, Map<String, ?> needed) {
    Map<String, Object> config = settings.kafka();
    config.put("acks", "all");
    config.putAll(needed);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /**
   * Fails unless a broker answers soon. A topology with a wrong address would run and count
   * nothing.
   */
  public static void requireBroker(Settings settings) throws IOException {
    Map<String, Object> config = settings.kafka();
    try (Admin admin = Admin.create(config)) {
      admin.describeCluster(new DescribeClusterOptions().timeoutMs(CHECK_MILLIS)).nodes().get();
    } catch (ExecutionException e) {
      throw new IOException(
          "no broker answers at %s (%s). Check kafka.bootstrap.servers, or give --unchecked if only the workers can reach it"
              .formatted(
                  config.get("bootstrap.servers"),
                  requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  /** Creates those of the fleet's topics that are missing. */
  public static void createTopics(Settings settings) {
    Optional<Integer> inputs = Optional.of(2 * settings.parallelism());
    Optional<Integer> one = Optional.of(1);
    Optional<Short> brokersDefault = Optional.empty();
    List<NewTopic> topics =
        new ArrayList<>(
            List.of(
                new NewTopic(settings.eventsTopic(), inputs, brokersDefault),
                new NewTopic(settings.summariesTopic(), inputs, brokersDefault),
                new NewTopic(settings.resultsTopic(), one, brokersDefault),
                new NewTopic(settings.deadLettersTopic(), one, brokersDefault),
                // Only closed segments are compacted, and a restart reads the whole topic.
                new NewTopic(settings.stateTopic(), one, brokersDefault)
                    .configs(Map.of("cleanup.policy", "compact", "segment.bytes", "67108864"))));
    try (Admin admin = Admin.create(settings.kafka())) {
      Set<String> present = admin.listTopics().names().get();
      topics.removeIf(topic -> present.contains(topic.name()));
      admin.createTopics(topics).all().get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw new KafkaException("cannot create the topics: " + e.getCause(), e);
      }
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}

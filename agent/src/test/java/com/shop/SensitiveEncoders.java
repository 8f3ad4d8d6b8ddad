package com.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.encoder.EchoEncoder;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.EncoderBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.joran.spi.JoranException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import net.logstash.logback.encoder.LogstashEncoder;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;

/**
 * Writes through many Logback encoders, each with a logger and a file of its name, and returns what
 * it sees when it uses them itself.
 */
public final class SensitiveEncoders implements Callable<Object> {
  private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
  private final StringBuilder xml = new StringBuilder();
  private final String folder;

  public SensitiveEncoders(String folder) {
    this.folder = folder;
  }

  /** Its final method would find no mask in a stand-in. */
  public static class Mask<E> extends EncoderBase<E> {
    private String mask = "nothing";

    public void setMask(String mask) {
      this.mask = mask;
    }

    @Override
    public final byte[] encode(E event) {
      return (event.toString().replaceAll(mask, "****") + "\n").getBytes(UTF_8);
    }

    @Override
    public byte[] headerBytes() {
      return new byte[0];
    }

    @Override
    public byte[] footerBytes() {
      return new byte[0];
    }
  }

  /** Its final method would find no layout in a stand-in. */
  public static class FinalLayout extends LayoutWrappingEncoder<ILoggingEvent> {
    @Override
    public final byte[] encode(ILoggingEvent event) {
      return layout.doLayout(event).getBytes(UTF_8);
    }
  }

  public static class Singleton extends EchoEncoder<ILoggingEvent> {
    static Singleton instance;

    @SuppressWarnings("StaticAssignmentInConstructor") // as some applications do
    public Singleton() {
      instance = this;
      Sensitive.count("constructed");
    }
  }

  public static class WithField extends EchoEncoder<ILoggingEvent> {
    String tenant = "north";
  }

  public static class OwnLogstash extends LogstashEncoder {
    private int lines;

    @Override
    public byte[] encode(ILoggingEvent event) {
      lines++;
      return super.encode(event);
    }

    int lines() {
      return lines;
    }

    /** Calls a protected method of another package. */
    static int providersOf(OwnLogstash encoder) {
      return encoder.getFormatter().getProviders().getProviders().size();
    }
  }

  interface Labelled {
    String label();
  }

  /** Only code can make it, and only its own package can cast to it. */
  static class Hidden extends EchoEncoder<ILoggingEvent> {
    private final String region;

    Hidden(String region) {
      this.region = region;
    }

    protected String region() {
      return region;
    }
  }

  private static Hidden anonymous(String label) {
    abstract class Local extends Hidden implements Labelled {
      Local() {
        super("east");
      }
    }
    return new Local() {
      @Override
      public final String label() {
        return label;
      }
    };
  }

  @Override
  public Object call() throws JoranException {
    String layout =
        "<layout class='ch.qos.logback.classic.PatternLayout'><pattern>%m%n</pattern></layout>";
    add("mask", Mask.class.getName(), "<mask>" + Sensitive.CARD + "</mask>");
    add("finalLayout", FinalLayout.class.getName(), layout);
    add("field", WithField.class.getName(), "");
    add("singleton", Singleton.class.getName(), "");
    add("pattern", PatternLayoutEncoder.class.getName(), "<pattern>%p %m%n</pattern>");
    add("wrapping", LayoutWrappingEncoder.class.getName(), layout);
    add("json", JsonEncoder.class.getName(), "");
    add("logstash", LogstashEncoder.class.getName(), "");
    add("ownLogstash", OwnLogstash.class.getName(), "");
    add("ecs", "co.elastic.logging.logback.EcsEncoder", "");
    add(
        "boot",
        "org.springframework.boot.logging.logback.StructuredLogEncoder",
        "<format>ecs</format>");
    context.reset();
    context.putObject(Environment.class.getName(), new StandardEnvironment());
    addInCode("hidden", new Hidden("south"));
    addInCode("anonymous", anonymous("audit"));
    Configs.Logback.use(context, xml.toString());

    for (var logger : context.getLoggerList()) {
      for (int i = 0; i < 20 && logger.getAppender(logger.getName()) != null; i++) {
        logger.info("Card {} of {}", Sensitive.CARD, "Zoë".repeat(i));
      }
    }

    Map<String, Object> seen = new TreeMap<>(Sensitive.CALLS);
    seen.put("instance started", Singleton.instance.isStarted());
    seen.put("tenant", ((WithField) encoder("field")).tenant);
    seen.put("pattern", ((PatternLayoutEncoder) encoder("pattern")).getPattern());
    seen.put("lines", ((OwnLogstash) encoder("ownLogstash")).lines());
    seen.put("providers", OwnLogstash.providersOf((OwnLogstash) encoder("ownLogstash")));
    seen.put("region", ((Hidden) encoder("hidden")).region());
    seen.put("label", ((Labelled) encoder("anonymous")).label());
    seen.put("equal", List.of(encoder("json")).contains(encoder("json")));
    return seen;
  }

  private void add(String name, String type, String settings) {
    xml.append(
        """
        <appender name='%s' class='ch.qos.logback.core.FileAppender'><file>%s/%1$s</file>
        <encoder class='%s'>%s</encoder></appender>
        <logger name='%1$s'><appender-ref ref='%1$s'/></logger>"""
            .formatted(name, folder, type, settings));
  }

  private void addInCode(String name, Encoder<ILoggingEvent> encoder) {
    FileAppender<ILoggingEvent> appender = new FileAppender<>();
    appender.setContext(context);
    appender.setName(name);
    appender.setFile(folder + "/" + name);
    appender.setEncoder(encoder);
    appender.start();
    context.getLogger(name).addAppender(appender);
  }

  private Encoder<ILoggingEvent> encoder(String name) {
    return ((FileAppender<ILoggingEvent>) context.getLogger(name).getAppender(name)).getEncoder();
  }
}

package dev.logcensus.internal.jmx;

import com.google.gson.JsonObject;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.engine.EngineListener;
import dev.logcensus.internal.metrics.LabelPolicy;
import dev.logcensus.internal.report.Headline;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Turns new statements, surges and rejected rules into JMX notifications, at a limited rate.
 * Thread-safe, and never blocks.
 */
public final class Notifier implements EngineListener {
  private static final String NEW_STATEMENT = "logcensus.statement.new";
  private static final String SURGE = "logcensus.statement.surge";
  private static final String RULES_REJECTED = "logcensus.rules.rejected";

  /** The rate limit allows ten notifications at once, then ten a minute. */
  private static final int BURST = 10;

  private static final long SPACING_MILLIS = 6000;

  /** One kind of notification, with a rate limit of its own so that no other kind can use it up. */
  private static final class Channel {
    final String type;

    /** When a full burst will be allowed again. */
    long refilledAt = Long.MIN_VALUE;

    long suppressed;

    Channel(String type) {
      this.type = type;
    }
  }

  private final Channel newErrors = new Channel(NEW_STATEMENT);
  private final Channel newWarnings = new Channel(NEW_STATEMENT);
  private final Channel severeSurges = new Channel(SURGE);
  private final Channel routineSurges = new Channel(SURGE);
  private final Channel rejections = new Channel(RULES_REJECTED);
  private final NotificationDispatcher dispatcher;
  private final Ticker ticker;
  private final Supplier<Rules> rules;
  private ObjectName source = ObjectName.WILDCARD;
  private String rulesError = "";
  private long sequence;
  private long suppressed;

  public Notifier(Ticker ticker, Supplier<Rules> rules, ThreadFactory threads, Faults faults) {
    this.ticker = ticker;
    this.rules = rules;
    this.dispatcher = new NotificationDispatcher(threads, faults);
  }

  static MBeanNotificationInfo[] info() {
    return new MBeanNotificationInfo[] {
      info(
          NEW_STATEMENT,
          "A statement at WARN or above, or a cause of its exception, was seen for the first time"),
      info(SURGE, "A statement's rate has risen far above its baseline"),
      info(RULES_REJECTED, "The rules file was rejected, and the last good rules stay")
    };
  }

  @Override
  public void newStatement(First first, @Nullable CodeLocation at) {
    announce(
        first,
        () -> Headline.newStatement(exported(first.statement()), first.type()).withSource(at));
  }

  @Override
  public void newCause(First known, CauseCount cause, @Nullable CodeLocation at) {
    announce(
        known,
        () -> Headline.newCause(exported(known.statement()), known.type(), cause).withSource(at));
  }

  private void announce(First first, Supplier<Headline> headline) {
    Level level = first.statement().level();
    if (level.isSevere()) {
      send(level == Level.ERROR ? newErrors : newWarnings, headline);
    }
  }

  @Override
  public void surgeBegan(Statement statement, String type, Surge surge, @Nullable CodeLocation at) {
    send(
        statement.level().isSevere() ? severeSurges : routineSurges,
        () ->
            Headline.surge(exported(statement), type, surge).withSource(at).withAdvice(statement));
  }

  /** Announces each new problem once. */
  @Override
  public synchronized void rulesRead(String error) {
    if (!error.isEmpty() && !error.equals(rulesError)) {
      send(rejections, () -> Headline.rulesRejected(error));
    }
    rulesError = error;
  }

  /**
   * Returns how many notifications had a listener but were dropped by the rate limit or a full
   * backlog.
   */
  synchronized long suppressed() {
    return suppressed;
  }

  synchronized void sendAs(ObjectName name) {
    source = name;
  }

  NotificationDispatcher dispatcher() {
    return dispatcher;
  }

  private synchronized void send(Channel channel, Supplier<Headline> headline) {
    if (dispatcher.isEmpty()) {
      return;
    }
    long now = ticker.steadyMillis();
    long refilledAt = Math.max(channel.refilledAt, now) + SPACING_MILLIS;
    if (refilledAt - now <= BURST * SPACING_MILLIS
        && dispatcher.offer(notification(channel, headline.get()))) {
      channel.refilledAt = refilledAt;
      channel.suppressed = 0;
    } else {
      channel.suppressed++;
      suppressed++;
    }
  }

  private Notification notification(Channel channel, Headline headline) {
    String message =
        headline.message()
            + (channel.suppressed == 0 ? "" : " (" + channel.suppressed + " more were suppressed)");
    Notification notification =
        new Notification(channel.type, source, ++sequence, ticker.wallMillis(), message);
    JsonObject json = headline.json();
    json.addProperty("suppressed", channel.suppressed);
    notification.setUserData(ReportJson.text(json));
    return notification;
  }

  /**
   * Applies the export policy for message text, because notifications are meant to be forwarded.
   */
  private Statement exported(Statement statement) {
    return LabelPolicy.statement(statement, rules.get());
  }

  private static MBeanNotificationInfo info(String type, String description) {
    return new MBeanNotificationInfo(
        new String[] {type}, Notification.class.getName(), description);
  }
}

package shop;

import dev.logcensus.LogCensus;
import dev.logcensus.LogStatement;
import dev.logcensus.RankBy;
import dev.logcensus.RankedStatement;
import dev.logcensus.StatementListener;
import dev.logcensus.Subscription;
import dev.logcensus.TimeWindow;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Uses the API as a project of its own would. A test compiles it against the packaged jar. */
public final class Shop {
  public static void main(String[] arguments) throws Exception {
    System.out.println("counting " + LogCensus.isCounting());
    CompletableFuture<LogStatement> first = new CompletableFuture<>();
    StatementListener listener =
        new StatementListener() {
          @Override
          public void onNewStatement(LogStatement statement) {
            first.complete(statement);
          }
        };
    try (Subscription subscription = LogCensus.listen(listener)) {
      for (int order = 0; order < 3; order++) {
        if (Boolean.getBoolean("app.log4j")) {
          org.apache.logging.log4j.LogManager.getLogger("pay").warn("Declined {}", order);
        } else {
          org.slf4j.LoggerFactory.getLogger("pay").warn("Declined {}", order);
        }
      }
      System.out.println("counting " + LogCensus.isCounting());
      for (RankedStatement row : LogCensus.top(TimeWindow.ALL, RankBy.WEIGHT, 5).rows()) {
        System.out.println(row.statement() + " " + row.events() + " " + row.weight());
        System.out.println(row.statement().origin() + " " + row.causes() + " " + row.suppressed());
        System.out.println("heard " + first.get(1, TimeUnit.MINUTES).equals(row.statement()));
      }
      var all = LogCensus.top(TimeWindow.ALL, RankBy.BYTES, 5);
      String meaning = all.toJson().replaceAll(".*\"bytesMeaning\":\"(\\w+).*", "$1");
      System.out.println(all.bytes() + " bytes, " + meaning);
    }
  }
}

package dev.logcensus.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.logs.SampleLogs;
import dev.logcensus.internal.known.KnownFile;
import dev.logcensus.internal.known.KnownLine;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks a log file against the three kinds of baseline: an older log, the known statements of that
 * log, and the known statements of the code.
 */
class LogFileGateTest {
  private static final String NPE = "java.lang.NullPointerException";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Charging {} failed          | Charging 7 failed          | 1 | The ledger is corrupt
          Failed to save order {}     | Failed to save order 7     | 1 | Failed to delete order 7
          Could not open the till     | Could not open the till    | 1 | Could not lock the till
          Export {} was aborted       | Export 7 was aborted       | 1 | Export 7 was rejected
          Upload to S3 failed         | Upload to S3 failed        | 1 | Upload to EC2 failed
          Payment failed for order {} | Payment failed for order 7 | 5 | Refund failed for order 7
          Payment capture failed      | Payment capture failed     | 5 | Payment refund failed
          Payment failed              | Payment failed             | 1 | Payment failed for good
          Payment failed              | Payment failed             | 1 | Payment failed: no funds
          Cannot charge {} twice      | Cannot charge 7 twice      | 1 | Cannot charge 7
          """)
  void aNewErrorFails(String code, String known, int times, String added) throws IOException {
    String before = error(known).repeat(times);

    for (Diff diff : gates(code, null, before, before + error(added))) {
      assertThat(diff.changes(Kind.NEW))
          .map(it -> it.statement().template())
          .containsExactly(added.replace("7", "<*>"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Charging {} failed          | Charging 7 failed                | Charging 8 failed
          Login refused for {} today  | Login refused for ann today      | Login refused for bob today
          Unknown user <*> from <*>   | Unknown user Ann Lee from 1.2.3.4 | Unknown user Bob from 1.2.3.5
          User {} is locked           | User ann is locked               | User bob is locked
          Order {} is {}              | Order 7 is PENDING               | Order 8 is CANCELLED
          Seat {} is taken            | Seat A1 is taken                 | Seat B7 is taken
          GET /a/b took %d ms of 500  | GET /a/b took 7 ms of 500        | GET /a/b took 8 ms of 500
          No file '{0}' in {1}        | No file 'a b' in /tmp/a          | No file 'c' in /var/b
          Lost the lease              | [Consumer id=a] Lost the lease   | [Consumer id=b] Lost the lease
          Lost the lease              | Lost the lease tenant=acme       | Lost the lease tenant=zeta
          订单{}支付失败              | 订单7支付失败                    | 订单8支付失败
          [{}] {}                     | [a] Lost the lease               | [b] Lost the lease
          """)
  void unchangedCodePasses(String code, String known, String again) throws IOException {
    for (Diff diff : gates(code, null, error(known).repeat(20), error(again).repeat(20))) {
      assertThat(diff.changes(Kind.NEW)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"ann, ann", "ann, bob", "carl, carl"})
  void aNewThrowSiteFailsAndAMovedOneDoesNot(String first, String second) throws IOException {
    String before =
        thrown("ann", "pack", 10) + (first.equals("ann") ? "" : thrown(first, "pack", 10));
    String moved = thrown(second, "pack", 14);

    for (Diff diff : gates("Request of {} threw", "pack", before, moved)) {
      assertThat(diff.changes(Kind.NEW)).isEmpty();
    }
    for (Diff diff :
        gates("Request of {} threw", "pack", before, moved + thrown(second, "label", 17))) {
      assertThat(diff.changes())
          .map(it -> it.kind() + " " + it.cause().cause().place())
          .containsExactly("NEW com.shop.Ship.label");
    }
  }

  @Test
  void anOrdinaryWordThatWasSeenOnceMayBeAValue() throws IOException {
    Diff diff = Diff.of(read(error("Ann has left")), read(error("Bob has left")), any -> true);

    assertThat(diff.changes()).map(Diff.Change::kind).containsExactly(Kind.UNSURE);
  }

  private List<Diff> gates(String code, String thrownIn, String before, String after)
      throws IOException {
    Snapshot older = read(before);
    Snapshot newer = read(after);
    Summary summary = older.summary();
    KnownFile ofLog = new KnownFile();
    summary.statements().forEach(it -> ofLog.add(KnownLine.allOf(it, summary)));
    Statement literal =
        Statement.literal("com.shop.Cart", Level.ERROR, code, thrownIn == null ? null : NPE);
    String ofCode =
        KnownLine.of(literal) + (thrownIn == null ? "" : " in com.shop.Ship." + thrownIn);
    return List.of(
        Diff.of(older, newer, any -> true), against(ofLog.text(), newer), against(ofCode, newer));
  }

  private Diff against(String known, Snapshot run) throws IOException {
    Path file = Files.writeString(folder.resolve("known.txt"), known);
    return new KnownDiff(KnownFile.read(file).statements(), run, any -> true).diff();
  }

  private Snapshot read(String text) throws IOException {
    return SampleLogs.read(folder, text);
  }

  private static String thrown(String user, String method, int line) {
    return error("Request of %s threw".formatted(user))
        + "%s\n\tat com.shop.Ship.%s(Ship.java:%d)\n".formatted(NPE, method, line);
  }

  private static String error(String message) {
    return "2027-03-14 10:00:00.000 [main] ERROR com.shop.Cart - " + message + "\n";
  }
}

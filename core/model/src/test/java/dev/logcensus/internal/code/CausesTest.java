package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.code.Causes.Thrown;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CausesTest {
  @Test
  void namesTheRootCauseAtTheServicesOwnCode() {
    Cause cause =
        Causes.choose(
            List.of(
                thrown("jakarta.servlet.ServletException", "org.apache.catalina.Valve.invoke"),
                thrown(
                    "java.lang.NullPointerException",
                    "java.util.Objects.requireNonNull",
                    "com.google.common.base.Preconditions.checkNotNull",
                    "org.hibernate.Session.persist",
                    "jdk.proxy2.$Proxy81.persist",
                    "com.shop.Ship$$SpringCGLIB$$0.label",
                    "com.shop.util.Assert.notNull",
                    "com.shop.Ship.label")));

    assertThat(cause)
        .hasToString("java.lang.NullPointerException at com.shop.Ship.label(A.java:7)");
  }

  @Test
  void namesTheLibraryAndTheServiceWhenTheServiceIsFarDown() throws IOException {
    String[] frames =
        Stream.of(
                List.of("sun.nio.ch.Net.connect", "org.postgresql.Driver.connect"),
                Collections.nCopies(20, "org.hibernate.Loader.load"),
                List.of("com.shop.Main.main"))
            .flatMap(List::stream)
            .toArray(String[]::new);

    Cause cause = Causes.choose(List.of(thrown("java.io.IOException", frames)));
    assertThat(cause)
        .hasToString(
            "java.io.IOException at org.postgresql.Driver.connect(A.java:7), under com.shop.Main.main(A.java:7)");

    Statement failed = Statement.literal("shop", Level.ERROR, "Failed", "java.io.IOException");
    Summary summary = new Summary();
    summary.add(failed, "error", new Figures(1, 1, 1));
    summary.causes().add(failed, cause, 1);
    Part part = new Part(new Source("shop", "pod", 1), 0, 0, 1, 0, 1000, summary.totals().sum());
    Summary stored =
        SnapshotCodec.decode(SnapshotCodec.encode(new Snapshot(List.of(part), summary))).summary();
    assertThat(stored.causes().of(failed)).containsExactly(new CauseCount(cause, 1));
  }

  @Test
  void aRootCauseWithOnlyJdkFramesTakesThePlaceOfItsWrapper() {
    Thrown root = thrown("java.io.IOException", "java.lang.Thread.run");

    assertThat(Causes.choose(List.of(thrown("x.Wrapper", "com.shop.Cart.add"), root)))
        .hasToString("java.io.IOException at com.shop.Cart.add(A.java:7)");
    assertThat(Causes.choose(List.of(root)).at()).isNull();
  }

  @Test
  void generatedNamesDoNotChangeTheId() {
    Thrown first = thrown("x.E$$EnhancerByCGLIB$$1a", "x.A$$Lambda$14/0x01.run", "x.A.lambda$go$0");
    Thrown second = thrown("x.E$$EnhancerByCGLIB$$9f", "x.A.lambda$go$3");

    assertThat(Causes.choose(List.of(first)).id()).isEqualTo(Causes.choose(List.of(second)).id());
  }

  private static Thrown thrown(String type, String... methods) {
    return new Thrown(
        type,
        Stream.of(methods)
            .map(
                name ->
                    new StackTraceElement(
                        name.substring(0, name.lastIndexOf('.')),
                        name.substring(name.lastIndexOf('.') + 1),
                        "A.java",
                        7))
            .toList());
  }
}

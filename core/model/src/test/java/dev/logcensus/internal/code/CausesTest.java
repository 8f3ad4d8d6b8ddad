package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.code.Causes.Thrown;
import dev.logcensus.internal.statement.Cause;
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
  void namesTheLibraryWhenTheServiceIsFarDown() {
    String[] frames =
        Stream.of(
                List.of("sun.nio.ch.Net.connect", "org.postgresql.Driver.connect"),
                Collections.nCopies(20, "org.hibernate.Loader.load"),
                List.of("com.shop.Main.main"))
            .flatMap(List::stream)
            .toArray(String[]::new);

    assertThat(Causes.choose(List.of(thrown("java.io.IOException", frames))).at().className())
        .isEqualTo("org.postgresql.Driver");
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

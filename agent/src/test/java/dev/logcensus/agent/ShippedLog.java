package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.shop.Shipments;
import java.util.List;

/** Holds what a census says of one logger's {@link Shipments} to what a receiver got. */
record ShippedLog(HostJvm host, Receiver receiver, String logger, String destination) {
  void assertMeasured() {
    assertBytes(true, 0);
  }

  void assertEstimated() {
    assertBytes(false, 15);
  }

  /** Mutes the orders, runs the scenario, and checks that no further one arrives. */
  void assertStops(Runnable scenario) {
    int before = receiver.of(logger, "Order").size();
    int crates = receiver.of(logger, "Crate ").size();
    assertThat(mute("Order")).doesNotContain("No limit stops");
    scenario.run();
    // The last crate is logged after all but one of the orders.
    soon(
        () ->
            assertThat(receiver.of(logger, "Crate "))
                .hasSize(crates + Shipments.EVENTS.get("Crate")));
    soon(
        () -> {
          JsonObject row = row("Order");
          int received = receiver.of(logger, "Order").size();
          assertThat(received - before).as(logger).isLessThanOrEqualTo(1);
          assertThat(row.get("events").getAsLong()).as(logger).isEqualTo(before + Shipments.ORDERS);
          assertThat(received + row.get("suppressed").getAsLong())
              .as(logger)
              .isEqualTo(before + Shipments.ORDERS);
          assertThat(row.get("bytesSaved").getAsLong()).as(logger).isPositive();
          assertThat(receiver.of(logger, "logcensus limit: "))
              .as("the notice of " + logger)
              .isNotEmpty();
        });
    assertNoErrors();
  }

  /** Limits the traces, runs the scenario, and checks that every error arrives without one. */
  void assertOmitsTraces(Runnable scenario) {
    List<Receiver.Entry> before = receiver.of(logger, "Payment ");
    host.ask("invoke", "limit", row("Payment").get("id").getAsString(), "traces=1/h", "");
    scenario.run();
    int errors = Shipments.EVENTS.get("Payment");
    soon(
        () -> {
          List<Receiver.Entry> all = receiver.of(logger, "Payment ");
          assertThat(all.subList(before.size(), all.size()))
              .as(logger)
              .hasSize(errors)
              .filteredOn(entry -> entry.bytes() < 0.8 * before.get(0).bytes())
              .hasSize(errors - 1);
          assertThat(row("Payment").get("tracesOmitted").getAsInt()).isEqualTo(errors - 1);
          assertThat(row("Payment").get("bytes").getAsLong())
              .as(logger)
              .isCloseTo(receivedBytes("Payment "), withinPercentage(15));
        });
    assertNoErrors();
  }

  String mute(String word) {
    return host.ask("invoke", "limit", row(word).get("id").getAsString(), "0", "");
  }

  JsonObject row(String word) {
    List<JsonObject> rows =
        host.rows(logger).stream()
            .filter(row -> row.get("template").getAsString().startsWith(word))
            .toList();
    assertThat(rows).as(() -> word + " among " + host.rows(logger)).hasSize(1);
    return rows.get(0);
  }

  JsonObject destinationOf(JsonObject rowOrReport) {
    return rowOrReport.getAsJsonArray("destinations").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(each -> each.get("name").getAsString().equals(destination))
        .findFirst()
        .orElseThrow(() -> new AssertionError(destination + " is missing from " + rowOrReport));
  }

  long receivedBytes(String word) {
    return receiver.of(logger, word).stream().mapToLong(Receiver.Entry::bytes).sum();
  }

  private void assertBytes(boolean measured, double percent) {
    soon(() -> assertThat(host.ask("names")).contains("type=Census"));
    Shipments.EVENTS.forEach(
        (word, events) -> {
          String begins = word + " ";
          soon(
              () ->
                  assertThat(receiver.of(logger, begins)).as(logger + " " + word).hasSize(events));
          soon(
              () -> {
                JsonObject row = row(word);
                JsonObject counted = destinationOf(row);
                String name = logger + ": " + row;
                assertThat(row.get("events").getAsInt()).as(name).isEqualTo(events);
                assertThat(counted.get("measured").getAsBoolean()).as(name).isEqualTo(measured);
                assertThat(counted.get("bytes").getAsLong())
                    .as(name)
                    .isCloseTo(receivedBytes(begins), withinPercentage(percent))
                    .isLessThanOrEqualTo(row.get("bytes").getAsLong());
                double traceShare =
                    row.get("traceBytes").getAsDouble() / row.get("bytes").getAsDouble();
                assertThat(traceShare)
                    .as(name)
                    .isBetween(word.equals("Payment") ? 0.3 : 0, word.equals("Payment") ? 1.0 : 0);
              });
        });
    assertNoErrors();
  }

  private void assertNoErrors() {
    assertThat(host.attribute("InternalErrors"))
        .as(() -> host.attribute("LastInternalError"))
        .isEqualTo("0");
  }
}

package dev.logcensus.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Stands for a log vendor on loopback. It takes OTLP, Loki's JSON, HTTP posts and TCP streams. */
final class Receiver implements AutoCloseable {
  /** An event as it arrived, with its share of the bytes, uncompressed. */
  record Entry(String text, long bytes) {}

  /** Each event on a stream begins like this. Any other line continues a stack trace. */
  private static final String NEXT_EVENT = "(?m)^(?=\\{|@)";

  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
  private final Queue<ByteArrayOutputStream> streams = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer http;
  private final ServerSocket tcp;

  Receiver() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    http = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    http.createContext("/v1/logs", exchange -> answer(exchange, this::addOtlp));
    http.createContext("/loki", exchange -> answer(exchange, this::addLoki));
    http.createContext("/post", exchange -> answer(exchange, body -> add(body.toStringUtf8())));
    http.start();
    tcp = new ServerSocket(0, 50, loopback);
    threads.execute(this::accept);
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  /** The options by which a host finds this receiver. */
  List<String> options() {
    return List.of("-Dshop.http=" + url(), "-Dshop.tcp=" + tcp.getLocalPort());
  }

  /** The events of a logger that have this word. A notice of a limit, which quotes it, is none. */
  List<Entry> of(String logger, String word) {
    Stream<Entry> streamed =
        streams.stream()
            .flatMap(stream -> Stream.of(stream.toString(UTF_8).split(NEXT_EVENT)))
            .map(text -> new Entry(text, text.getBytes(UTF_8).length));
    return Stream.concat(entries.stream(), streamed)
        .filter(entry -> entry.text.contains(logger) && entry.text.contains(word))
        .filter(
            entry -> word.equals("logcensus limit: ") || !entry.text.contains("logcensus limit: "))
        .toList();
  }

  @Override
  public void close() throws IOException {
    http.stop(0);
    tcp.close();
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange, Consumer<ByteString> reader) throws IOException {
    try (exchange) {
      reader.accept(ByteString.readFrom(exchange.getRequestBody()));
      exchange.sendResponseHeaders(200, -1);
    }
  }

  private void add(String text) {
    entries.add(new Entry(text, text.getBytes(UTF_8).length));
  }

  /** The numbers are those of the fields in OpenTelemetry's {@code logs.proto}. */
  private void addOtlp(ByteString request) {
    for (ByteString resource : fields(request, 1)) {
      for (ByteString scope : fields(resource, 2)) {
        String logger = fields(fields(scope, 1).get(0), 1).get(0).toStringUtf8();
        for (ByteString record : fields(scope, 2)) {
          String body = fields(fields(record, 5).get(0), 1).get(0).toStringUtf8();
          entries.add(
              new Entry(logger + " " + body, CodedOutputStream.computeBytesSize(2, record)));
        }
      }
    }
  }

  private void addLoki(ByteString request) {
    JsonElement all = JsonParser.parseString(request.toStringUtf8());
    for (JsonElement stream : all.getAsJsonObject().getAsJsonArray("streams")) {
      stream.getAsJsonObject().getAsJsonArray("values").forEach(entry -> add(entry + ","));
    }
  }

  private static List<ByteString> fields(ByteString message, int number) {
    try {
      return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList();
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void accept() {
    try (Socket socket = tcp.accept()) {
      threads.execute(this::accept);
      ByteArrayOutputStream stream = new ByteArrayOutputStream();
      streams.add(stream);
      socket.getInputStream().transferTo(stream);
    } catch (IOException | RejectedExecutionException closed) {
      // The test is over.
    }
  }
}

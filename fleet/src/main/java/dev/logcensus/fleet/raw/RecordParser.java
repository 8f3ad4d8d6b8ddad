package dev.logcensus.fleet.raw;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A pure function from a record's bytes to its event. It reads only the fields that it needs. */
public final class RecordParser {
  private static final Field[] FIELDS = Field.values();

  /** The value at some path may be {@code field}; the lowest rank that a record has wins. */
  private record Use(Field field, int rank) {}

  /** A path. Its keys may span dots, so that nested and dotted names lead to the same place. */
  private record Node(Map<String, Node> below, List<Use> uses) {
    Node() {
      this(new HashMap<>(), new ArrayList<>());
    }
  }

  private final JsonFactory json = new JsonFactory();
  private final Node root = new Node();
  private final String noMessage;

  public RecordParser(Function<Field, List<String>> pathsOf) {
    Map<String, Node> byPath = new HashMap<>();
    for (Field field : FIELDS) {
      List<String> paths = pathsOf.apply(field);
      for (int rank = 0; rank < paths.size(); rank++) {
        nodeOf(paths.get(rank), byPath).uses.add(new Use(field, rank));
      }
    }
    noMessage =
        "no message in any of the fields %s; name the right one in field.message"
            .formatted(pathsOf.apply(Field.MESSAGE));
  }

  public RawEvent parse(byte[] record) throws MalformedRecordException {
    @Nullable String[] found = new String[FIELDS.length];
    try (JsonParser in = json.createParser(record)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new MalformedRecordException("not a JSON object");
      }
      readObject(in, root, found, new int[FIELDS.length]);
      if (in.nextToken() != null) {
        throw new MalformedRecordException("more than one JSON value; send one in each record");
      }
    } catch (JsonProcessingException e) {
      throw new MalformedRecordException("invalid JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new MalformedRecordException("invalid JSON: " + e.getMessage());
    }
    String message = found[Field.MESSAGE.ordinal()];
    if (message == null) {
      throw new MalformedRecordException(noMessage);
    }
    return new RawEvent(
        // Container runtimes leave the line's end on it.
        message.stripTrailing(),
        Severities.of(found[Field.LEVEL.ordinal()], found[Field.PRIORITY.ordinal()]),
        found[Field.TYPE.ordinal()],
        found[Field.LOGGER.ordinal()],
        found[Field.EXCEPTION.ordinal()],
        found[Field.TIME.ordinal()],
        found[Field.SERVICE.ordinal()],
        found[Field.INSTANCE.ordinal()]);
  }

  private static void readObject(JsonParser in, Node object, @Nullable String[] found, int[] ranks)
      throws IOException {
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      Node node = object.below.get(key);
      if (node == null || token == JsonToken.START_ARRAY || token == JsonToken.VALUE_NULL) {
        in.skipChildren();
      } else if (token == JsonToken.START_OBJECT) {
        readObject(in, node, found, ranks);
      } else {
        for (Use use : node.uses) {
          int at = use.field.ordinal();
          boolean isBetter = found[at] == null || use.rank < ranks[at];
          if (isBetter && (use.field == Field.MESSAGE || in.getTextLength() > 0)) {
            found[at] = in.getText();
            ranks[at] = use.rank;
          }
        }
      }
    }
  }

  private Node nodeOf(String path, Map<String, Node> byPath) {
    Node node = byPath.computeIfAbsent(path, absent -> new Node());
    root.below.put(path, node);
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      nodeOf(path.substring(0, dot), byPath).below.put(path.substring(dot + 1), node);
    }
    return node;
  }
}

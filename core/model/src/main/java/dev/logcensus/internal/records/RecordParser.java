package dev.logcensus.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.logcensus.internal.records.FieldValues.Place;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a JSON log record, and skips all others. Any thread may use it. */
public final class RecordParser {
  /**
   * A node in the tree of wanted paths. Its keys may span dots, so that nested and dotted names
   * lead to the same node.
   */
  private static final class PathNode {
    final Map<String, PathNode> below = new HashMap<>();
    final List<Place> places = new ArrayList<>();

    /** Its path, if the value is wanted as it is. */
    @Nullable String other;
  }

  private final JsonFactory json = new JsonFactory();
  private final PathNode root = new PathNode();
  private final List<String> messagePaths;

  public RecordParser(Function<Field, List<String>> pathsOf) {
    this(pathsOf, List.of());
  }

  /** Also keeps the values at some other paths, for {@link FieldValues#others}. */
  public RecordParser(Function<Field, List<String>> pathsOf, List<String> others) {
    Map<String, PathNode> byPath = new HashMap<>();
    others.forEach(path -> nodeOf(path, byPath).other = path);
    for (Field field : Field.values()) {
      List<String> paths = pathsOf.apply(field);
      boolean isGuess = paths.containsAll(field.usualPaths());
      for (int rank = 0; rank < paths.size(); rank++) {
        String path = paths.get(rank);
        nodeOf(path, byPath).places.add(new Place(field, path, rank, isGuess));
      }
    }
    messagePaths = pathsOf.apply(Field.MESSAGE);
  }

  /** Reads a whole record, which must have a message. */
  public RawEvent parse(byte[] record) throws MalformedRecordException {
    FieldValues found = new FieldValues();
    // A byte of another encoding becomes a replacement character, and does not spoil the record.
    String text = new String(record, UTF_8);
    read(text.startsWith("\uFEFF") ? text.substring(1) : text, found);
    String message = found.get(Field.MESSAGE);
    if (message == null) {
      throw new MalformedRecordException(
          "no message in any of the fields %s; name the right one in field.message"
              .formatted(messagePaths));
    }
    return found.toEvent(message);
  }

  /** If the record is damaged, {@code found} keeps the fields that came before the damage. */
  public void read(String record, FieldValues found) throws MalformedRecordException {
    try (JsonParser in = json.createParser(record)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new MalformedRecordException("not a JSON object");
      }
      readObject(in, root, found);
      if (in.nextToken() != null) {
        throw new MalformedRecordException("more than one JSON value; send one in each record");
      }
    } catch (JsonProcessingException e) {
      throw new MalformedRecordException("invalid JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new MalformedRecordException("invalid JSON: " + e.getMessage());
    }
  }

  /** Takes one key and value of a flat record in another syntax, such as logfmt. */
  public void offer(String key, String value, FieldValues found) {
    PathNode node = root.below.get(key);
    if (node != null) {
      put(node, value, found);
    }
  }

  private static void readObject(JsonParser in, PathNode object, FieldValues found)
      throws IOException {
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      PathNode node = object.below.get(key);
      if (node == null || token == JsonToken.VALUE_NULL) {
        in.skipChildren();
      } else if (token.isScalarValue()) {
        put(node, in.getText(), found);
      } else if (token == JsonToken.START_ARRAY) {
        readArray(in, node, found);
      } else if (node.below.isEmpty() && holds(node, Field.STACK_TRACE)) {
        put(node, ThrowableJson.toText(in), found);
      } else {
        readObject(in, node, found);
      }
    }
  }

  /**
   * Elasticsearch writes a trace as an array of lines, and the journal writes a message that has
   * colours as an array of bytes.
   */
  private static void readArray(JsonParser in, PathNode node, FieldValues found)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      if (token == JsonToken.VALUE_STRING && holds(node, Field.STACK_TRACE)) {
        text.writeBytes((in.getText() + "\n").getBytes(UTF_8));
      } else if (token == JsonToken.VALUE_NUMBER_INT && holds(node, Field.MESSAGE)) {
        text.write(in.getIntValue());
      } else {
        in.skipChildren();
      }
    }
    if (text.size() > 0) {
      put(node, text.toString(UTF_8), found);
    }
  }

  private static boolean holds(PathNode node, Field field) {
    return !node.places.isEmpty() && node.places.get(0).field() == field;
  }

  private static void put(PathNode node, String value, FieldValues found) {
    for (Place place : node.places) {
      if (found.wants(place)) {
        found.put(place, value);
      }
    }
    if (node.other != null) {
      found.others().put(node.other, value);
    }
  }

  private PathNode nodeOf(String path, Map<String, PathNode> byPath) {
    PathNode node = byPath.computeIfAbsent(path, absent -> new PathNode());
    root.below.put(path, node);
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      nodeOf(path.substring(0, dot), byPath).below.put(path.substring(dot + 1), node);
    }
    return node;
  }
}

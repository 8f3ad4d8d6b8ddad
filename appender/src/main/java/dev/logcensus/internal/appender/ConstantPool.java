package dev.logcensus.internal.appender;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The constant pool of a class (JVMS 4.4), read without loading the class. Unlike a bytecode
 * library, this accepts the class files of any later Java version.
 *
 * @param texts all its strings and names
 * @param classes the internal names of the classes that it refers to
 */
record ConstantPool(List<String> texts, List<String> classes) {
  private static final ConstantPool EMPTY = new ConstantPool(List.of(), List.of());
  private static final int MAGIC_AND_VERSION = 8;

  /** Empty for a class without a readable file, such as a generated one. */
  static ConstantPool read(ClassLoader loader, String internalName) {
    try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
      return in == null
          ? EMPTY
          : parse(new DataInputStream(new ByteArrayInputStream(in.readAllBytes())));
    } catch (IOException | RuntimeException unreadable) {
      return EMPTY;
    }
  }

  boolean mentions(String text) {
    return texts.stream().anyMatch(constant -> constant.contains(text));
  }

  private static ConstantPool parse(DataInputStream in) throws IOException {
    in.readNBytes(MAGIC_AND_VERSION);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> classes = new ArrayList<>();
    for (int at = 1; at < texts.length; ) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> texts[at] = in.readUTF();
        case 7 -> classes.add(in.readUnsignedShort());
        case 8, 16, 19, 20 -> in.readNBytes(2);
        case 15 -> in.readNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.readNBytes(4);
        case 5, 6 -> in.readNBytes(8);
        default -> throw new IOException("unknown constant " + tag);
      }
      // A long or a double takes two places.
      at += tag == 5 || tag == 6 ? 2 : 1;
    }
    return new ConstantPool(
        Arrays.stream(texts).filter(Objects::nonNull).toList(),
        classes.stream().map(at -> texts[at]).toList());
  }
}

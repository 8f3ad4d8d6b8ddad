package dev.logcensus.internal.snapshot;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import dev.logcensus.internal.summary.Figures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds and reads snapshot files, in folders to any depth, even while JVMs write and compact there.
 */
public final class SnapshotFiles {
  /** Does something with inputs. It is started afresh if a file goes away in the meantime. */
  public interface InputsHandler<T> {
    T apply(List<SnapshotCandidate> inputs) throws IOException;
  }

  private static final int ATTEMPTS = 10;

  private SnapshotFiles() {}

  /** Returns the sum of all that reaches into {@code range}. */
  public static MergeResult merge(List<Path> paths, TimeRange range) throws IOException {
    return read(paths, inputs -> SnapshotSelection.of(inputs, range).merge());
  }

  /**
   * Hands {@code use} every snapshot in {@code paths}.
   *
   * @throws SnapshotFileException for a damaged snapshot that is named or loaded, or a folder
   *     without any
   */
  public static <T> T read(List<Path> paths, InputsHandler<T> use) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return use.apply(open(paths));
      } catch (SnapshotFileException e) {
        if (!e.isMissing() || attempt == ATTEMPTS || !paths.stream().allMatch(Files::exists)) {
          throw e;
        }
      }
    }
  }

  private static List<SnapshotCandidate> open(List<Path> paths) throws IOException {
    List<SnapshotCandidate> inputs = new ArrayList<>();
    for (Path path : paths) {
      List<Path> files = Files.isDirectory(path) ? listTwice(path) : List.of(path);
      if (files.isEmpty()) {
        throw new SnapshotFileException(path, "no snapshots in this folder");
      }
      for (Path file : files) {
        inputs.add(file.equals(path) ? SnapshotFile.open(file) : openOrDefer(file));
      }
    }
    return inputs;
  }

  /**
   * A bad file in a folder fails only a reader that asks for its time. Its name gives that time, or
   * else it may hold anything up to its last change.
   */
  private static SnapshotCandidate openOrDefer(Path file) throws IOException {
    try {
      return SnapshotFile.open(file);
    } catch (SnapshotFileException problem) {
      if (problem.isMissing()) {
        throw problem;
      }
      Optional<SnapshotFileName> name = SnapshotFileName.parse(String.valueOf(file.getFileName()));
      long from = name.map(SnapshotFileName::fromMillis).orElse(0L);
      // A name leaves out the milliseconds.
      long to = name.map(it -> it.toMillis() + 999).orElse(file.toFile().lastModified());
      Part claimed = new Part(new Source("", "", 0), 1, 0, 0, from, to, Figures.ZERO);
      return new SnapshotCandidate(
          file.toString(),
          List.of(claimed),
          () -> {
            throw problem;
          });
    }
  }

  /** One listing can miss both a merged file that arrives and the files that it replaces. */
  private static List<Path> listTwice(Path folder) throws IOException {
    Set<Path> files = new TreeSet<>(list(folder));
    files.addAll(list(folder));
    return List.copyOf(files);
  }

  private static List<Path> list(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return isPassedOver(inner) ? SKIP_SUBTREE : CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isPassedOver(file) && !attributes.isOther() && isSnapshot(file)) {
              files.add(file);
            }
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            boolean isGoneAndUnrelated = e instanceof NoSuchFileException && !hasExtension(file);
            if (isPassedOver(file) || isGoneAndUnrelated || e instanceof FileSystemLoopException) {
              return CONTINUE;
            }
            throw new SnapshotFileException(file, e);
          }

          private boolean isPassedOver(Path path) {
            String name = String.valueOf(path.getFileName());
            return !path.equals(folder)
                && (name.startsWith(".")
                    || name.endsWith(SnapshotFile.TEMP_EXTENSION)
                    || name.equals("lost+found"));
          }
        });
    return files;
  }

  /**
   * Recognises a snapshot by its name, so that damage is noticed, or by its first bytes, so that
   * any name will do.
   */
  public static boolean isSnapshot(Path file) {
    if (hasExtension(file)) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return SnapshotCodec.startsWithMagic(in);
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean hasExtension(Path file) {
    return file.toString().endsWith(SnapshotFile.EXTENSION);
  }
}

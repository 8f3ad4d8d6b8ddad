package dev.logcensus.stress.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Throws an Error at one call or allocation of the engine after another. */
class InjectedErrorsTest {
  /** Every how-manyth place is tried; {@code bin/stress faults} tries them all. */
  private static final int STRIDE = Integer.getInteger("stress.stride", 11);

  private final ClassLoader loader = new TrippingLoader();
  private final SplittableRandom random = new SplittableRandom(Long.getLong("stress.seed", 1));
  @TempDir Path folder;

  @Test
  void noErrorLosesOrDoublesAnEventOrBreaksABound() throws Exception {
    Files.writeString(folder.resolve("rules.yaml"), Ordeal.RULES);
    visitsOf(true); // initializes the classes
    int[] overloaded = visitsOf(true);
    int[] usual = visitsOf(false);

    List<String> failures = new ArrayList<>();
    int thrown = 0;
    for (int place = 0; place < usual.length; place++) {
      int visits = usual[place] > 0 ? usual[place] : overloaded[place];
      if (visits > 0 && random.nextInt(STRIDE) == 0) {
        Tripwire.set(place, 1 + random.nextInt(visits));
        try {
          live(usual[place] == 0);
        } catch (Exception | AssertionError failure) {
          failures.add(Tripwire.PLACES.get(place) + ": " + failure);
        }
        thrown += Tripwire.hasTripped() ? 1 : 0;
      }
    }
    System.out.printf("%d Errors thrown, %d of them did harm%n", thrown, failures.size());
    assertThat(failures).isEmpty();
    assertThat(thrown).isGreaterThan(1000 / STRIDE);
  }

  private int[] visitsOf(boolean withOverload) throws Exception {
    Tripwire.set(-1, 0);
    live(withOverload);
    return Tripwire.visits();
  }

  private void live(boolean withOverload) throws Exception {
    Object ordeal =
        loader
            .loadClass(Ordeal.class.getName())
            .getConstructor(Path.class, boolean.class)
            .newInstance(folder.resolve("rules.yaml"), withOverload);
    ((Callable<?>) ordeal).call();
  }
}

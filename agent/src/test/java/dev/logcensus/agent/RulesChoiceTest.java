package dev.logcensus.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logcensus.internal.base.ThreadNames;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.rules.RulesSource;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesChoiceTest {
  @Test
  void aLogCallLeavesTheSearchForRulesToTheCensusThread(@TempDir Path folder) throws Exception {
    URL rules =
        Files.writeString(folder.resolve("logcensus.yaml"), "service: found").toUri().toURL();
    CompletableFuture<String> searcher = new CompletableFuture<>();
    ClassLoader application =
        new ClassLoader(null) {
          @Override
          public URL getResource(String name) {
            searcher.complete(Thread.currentThread().getName());
            return rules;
          }
        };
    Census census = Census.get();
    Census.User agent = () -> RulesSource.locate(null, null);
    RulesChoice choice = new RulesChoice(census, false);
    census.join(agent);
    try {
      choice.search(application);
      await().until(() -> "found".equals(census.engine().rules().service()));
      assertThat(searcher).isCompletedWithValue(ThreadNames.CENSUS);
    } finally {
      choice.close();
      census.leave(agent);
      census.stopIfUnused();
    }
  }
}

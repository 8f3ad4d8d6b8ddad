package dev.logcensus.internal.lifecycle;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.rules.RulesSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tracks the appenders and agents that share a census, and chooses whose rules file it follows. */
final class CensusUsers {
  private final List<Census.User> users = new CopyOnWriteArrayList<>();
  private final Engine engine;
  private @Nullable RulesSource watched;

  CensusUsers(Engine engine) {
    this.engine = engine;
  }

  /** Returns a view that any thread may iterate. */
  List<Census.User> all() {
    return Collections.unmodifiableList(users);
  }

  void add(Census.User user) {
    users.add(user);
    chooseRules();
  }

  void remove(Census.User user) {
    users.remove(user);
    chooseRules();
  }

  /** The last user that names a rules source decides. Without users, the latest rules stay. */
  private void chooseRules() {
    RulesSource chosen = null;
    for (Census.User user : users) {
      if (chosen == null || user.rules().isNamed()) {
        chosen = user.rules();
      }
    }
    if (chosen != null && !chosen.equals(watched)) {
      engine.watch(chosen);
      watched = chosen;
    }
  }
}

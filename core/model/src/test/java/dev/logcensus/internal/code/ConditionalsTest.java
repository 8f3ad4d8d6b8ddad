package dev.logcensus.internal.code;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionalsTest {
  @ParameterizedTest
  @ValueSource(strings = {"indyWithConstants", "indy", "inline"})
  void aConcatenationHasOneTemplateWhicheverWayItsConditionalsGo(
      String concatenation, @TempDir Path folder) throws Exception {
    Sources.compile(folder, "Conditionals.java.txt", concatenation).assertEveryStatementIsFound();
  }
}

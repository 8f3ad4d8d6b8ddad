package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.name;
import static dev.logcensus.internal.miner.TestMiner.templatesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearningTest {
  private static final List<String> SENTENCES =
      List.of(
          "Cache was warmed up",
          "Index was rebuilt today",
          "Leader has stepped down",
          "Disk is almost full",
          "Queue is draining slowly",
          "Backup has been verified",
          "User quota was reached",
          "Clock has drifted again",
          "Pool is running dry",
          "Config was not found",
          "Licence will expire soon",
          "Replica has caught up");

  private final SplittableRandom random = new SplittableRandom(3);

  private static String fill(String template, Supplier<String> names) {
    String[] parts = template.split("<\\*>", -1);
    StringBuilder text = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      text.append(names.get()).append(parts[i]);
    }
    return text.toString();
  }

  private Supplier<String> poolOf(int size) {
    List<String> pool = Stream.generate(() -> name(random)).limit(size).toList();
    return () -> pool.get(random.nextInt(size));
  }

  private String chineseName() {
    return "王李张刘陈杨黄赵周吴".charAt(random.nextInt(10)) + name(random, '\u5200', '\u52FF', 1, 2);
  }

  @Test
  void aMillionNamesGiveOneStatement() {
    TestMiner reader = new TestMiner();
    for (int i = 0; i < 1_000_000; i++) {
      reader.add("Cart of " + name(random) + ": 3 items lost");
    }
    assertThat(reader.templates()).containsExactly("Cart of <*>: <*> items lost");
    assertThat(reader.derived).hasSizeLessThan(40);
    assertThat(reader.deriver.learned()).extracting(Statement::origin).containsOnly(Origin.LEARNED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<*> logged in",
        "Welcome <*>",
        "User <*> logged in from <*>",
        "<*> paid <*> through <*>",
        "tenant=<*> owner=<*>",
        "用户<*>登录失败",
        "<*>さんがログインしました",
        "用户<*>转账给<*>失败，余额不足"
      })
  void aFloodIsLearnedSoonInAnyScript(String template) {
    List<Supplier<String>> kinds =
        List.of(
            () -> name(random),
            () -> name(random, 'A', 'Z', 1, 1) + name(random),
            () -> name(random, 'A', 'Z', 6, 6),
            () -> name(random) + "." + name(random),
            () -> name(random, 'а', 'я', 4, 9),
            () -> name(random, '\uAC00', '\uD7A3', 2, 3),
            () -> name(random, 'ア', 'ン', 3, 6),
            () -> random.nextInt(4) == 0 ? "u" + random.nextInt(999) : name(random),
            this::chineseName);
    for (Supplier<String> names : kinds) {
      TestMiner reader = new TestMiner();
      for (int i = 0; i < 2000; i++) {
        reader.add(fill(template, names));
      }
      assertThat(reader.templates()).as(names.get()).containsExactly(template);
      assertThat(reader.derived.size()).as(names.get()).isLessThan(90);
    }
  }

  @Test
  void namesMayShareAFewSurnames() {
    String template = "ユーザー<*>のログインに失敗しました";
    String[] surnames = "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤".split(" ", -1);
    Supplier<String> names =
        () -> surnames[random.nextInt(surnames.length)] + name(random, '\u5200', '\u52FF', 1, 2);
    assertThat(templatesOf(Stream.generate(() -> fill(template, names)).limit(2000).toList()))
        .containsExactly(template);
  }

  @Test
  void namesThatCountUpGiveOneStatement() {
    for (String template : List.of("User <*> logged in", "用户<*>登录失败")) {
      TestMiner reader = new TestMiner();
      for (int i = 0; i < 60_000; i++) {
        char[] name = Integer.toString(26 * 26 * 26 * 26 + i, 26).toCharArray();
        for (int j = 0; j < name.length; j++) {
          name[j] = (char) ('a' + Character.digit(name[j], 26));
        }
        reader.add(template.replace("<*>", new String(name)));
      }
      assertThat(reader.templates()).containsExactly(template);
    }
  }

  @Test
  void floodsThatDifferInOneWordStayApartInAnyOrder() {
    List<String> floods =
        List.of(
            "Session of <*> opened",
            "Session of <*> closed",
            "Moved <*> from <*> over to <*>",
            "用户<*>登录成功",
            "用户<*>登录失败",
            "用户<*>已退出",
            "删除账号<*>",
            "创建账号<*>");
    List<String> texts = new ArrayList<>(SENTENCES);
    Supplier<String> pool = poolOf(60);
    for (String flood : floods) {
      for (int i = 0; i < 400; i++) {
        texts.add(fill(flood, UnspacedText.isUnspaced(flood) ? this::chineseName : pool));
      }
    }
    List<String> expected = Stream.concat(floods.stream(), SENTENCES.stream()).toList();
    for (int seed = 0; seed < 12; seed++) {
      assertThat(templatesOf(texts)).containsExactlyInAnyOrderElementsOf(expected);
      Collections.shuffle(texts, new Random(seed));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The nightly export job has <*>",
        "Worker for the export queue is now <*>",
        "Export job moved to state=<*> on the worker",
        "Export job went from <*> to done at last",
        "{\"event\":\"<*>\",\"service\":\"cart\",\"took\":3}"
      })
  void statesAndOutcomesStayApart(String sentence) {
    List<String> texts =
        Stream.of(
                "started stopped paused resumed NEW RUNNING idle busy ready stale warm cold dormant"
                    .split(" ", -1))
            .map(state -> sentence.replace("<*>", state))
            .toList();
    assertThat(templatesOf(texts)).hasSameSizeAs(texts);
  }

  @Test
  void differentSentencesWithoutSpacesStayApart() {
    List<String> texts = new ArrayList<>();
    for (String subject : List.of("数据库", "缓存", "消息队列", "索引", "网关", "调度器")) {
      for (String outcome : List.of("启动成功", "启动失败", "连接超时", "已经关闭", "正在重试")) {
        texts.add("系统" + subject + outcome);
      }
    }
    assertThat(templatesOf(texts)).hasSameSizeAs(texts);
  }

  @Test
  void theWordsAroundANameLowerTheEvidenceNeeded() {
    assertThat(templatesOf(List.of("Cart saved for user ann", "Cart saved for user bob")))
        .containsExactly("Cart saved for user <*>");
    assertThat(templatesOf(List.of("Lease was lost, peer=10.0.0.1", "Lease was lost, peer=atlas")))
        .containsExactly("Lease was lost, peer=<*>");
    assertThat(templatesOf(List.of("Roles []", "Roles [ops]", "Roles [ops, admin]")))
        .containsExactly("Roles [<*>]");
  }

  @Test
  void aFloodIsLearnedAmidGarbageOfItsOwnLength() {
    TestMiner reader = new TestMiner();
    for (int i = 0; i < 5000; i++) {
      reader.add(fill(i % 5 == 0 ? "User <*> logged in" : "<*> <*> <*> <*>", () -> name(random)));
    }
    assertThat(reader.deriver.learned())
        .extracting(Statement::template)
        .containsExactly("User <*> logged in");
  }
}

package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.templateOf;
import static dev.logcensus.internal.miner.TestMiner.templatesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  private static final String EXAMPLES =
      """
      Order 17 took 1.5 seconds ==> Order <*> took <*>
      user=42 delta=-7 price=$9.99 ok=true ==> user=<*> delta=<*> price=<*> ok=<*>
      Wrote 900 bytes (0.9 KB) in <1 sec ==> Wrote <*> in <*>
      counters 10##20##30 4|5|6 7_8 ==> counters <*>
      parity.........0 ==> parity...<*>
      Drained node-12 and rack-[0-31] today ==> Drained <*> and <*> today
      Due Tue, 3 Mar 2026 10:15:00 GMT, sorry ==> Due <*>, sorry
      Lost u'ann' ==> Lost u<*>
      Bound com.shop.v2.Cart ==> Bound com.shop.v2.Cart
      May not retry ==> May not retry
      Can't reach db.shop.example.com:5432 or localhost:80 ==> Can't reach <*> or <*>
      Calling com.shop.Cart.total() for cache.size ==> Calling com.shop.Cart.total() for cache.size
      Caught AmazonS3Exception over IPv6 I/O ==> Caught AmazonS3Exception over IPv6 I/O
      writeDataToDB and getMyIdByName ==> writeDataToDB and getMyIdByName
      Roles [admin, ops] ids [1, 2, 3] tags [] ==> Roles [<*>] ids [<*>] tags [<*>]
      Carts [Cart(id=1), Cart(id=2)] expired ==> Carts [<*>] expired
      Granted roles: admin, ops ==> Granted roles: <*>
      Status: failed, retrying ==> Status: failed, retrying
      10.0.0.1 "DELETE /carts/7 HTTP/1.1" 204 12 ==> <*> "DELETE <*>" <*>
      user 17 took {} for {0} and <*> ==> user <*> took <*> for <*> and <*>
      {"event":"paid","user":"bob","n":3,"l":[{"a":1}]} ==> {"event":"paid","user":<*>,"n":<*>,"l":[<*>]}
      {"msg": "cart 7 of \\"bob\\" lost", "to": "ann"} ==> {"msg": "cart <*> of <*> lost", "to": <*>}
      msg="cart lost" user="bob" ==> msg="cart lost" user=<*>
      Bad message: "hello bob" ==> Bad message: <*>
      Login password=open!sesame, user x ==> Login password=<*>, user x
      Got token: openSesame ==> Got token: <*>
      Invalid token: expired ==> Invalid token: expired
      client_secret => sesame ==> client_secret = <*>
      Bad key GiGrtlagjGccqjzezgv+QK== rejected ==> Bad key <*> rejected
      where a in (?) and b in (?, ?, ?) and c=? ==> where a in (<*>) and b in (<*>) and c=?
      订单12345支付失败，耗时30毫秒 ==> 订单<*>支付失败，耗时<*>毫秒
      读取/etc/hosts失败 ==> 读取<*>失败
      ファイル「請求書」が見つかりません ==> ファイル<*>が見つかりません
      Заказ ١٢٣ не найден ==> Заказ <*> не найден
      """;

  static Stream<String> examples() {
    return EXAMPLES.lines();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void masksValuesAndKeepsTheSentence(String example) {
    String[] sides = example.split(" ==> ", -1);
    assertThat(templateOf(sides[0])).isEqualTo(sides[1]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann.o'neil+shop@mail.example.org",
        "张三@example.com",
        "ann@例子.com",
        "4111 1111 1111 1111",
        "4111-1111-1111-1111",
        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2ln-_bmF0dXJl",
        "qWeRtYuIoPaSdFgHjKlZ==",
        "deadbeefcafebabe",
        "0xCAFE",
        "https://ann:pw@shop.example/a,b/(c)?q=ann&x=y#top",
        "/home/ann/notes",
        "~/notes",
        "../notes",
        "home/ann",
        "/home/张三/简历.pdf",
        "C:\\Users\\ann\\notes.txt",
        "\\\\server\\share",
        "notes.pdf",
        "fe80::abcd:beef",
        "::1",
        "ab:cd:ef:ab:cd:ef",
        "2026-03-03T10:15:00.123+01:00",
        "'Ann O'Neil'",
        "\"say \\\"ann\\\" twice\"",
        "\"say \"ann\" twice\"",
        "“ann”",
        "`ann`",
        "@ann"
      })
  void noPartOfAValueSurvives(String value) {
    assertThat(templateOf("Saw " + value + " again")).isEqualTo("Saw <*> again");
    assertThat(templateOf("Saw (" + value + ").")).isEqualTo("Saw (<*>).");
    assertThat(templateOf("Saw v=" + value)).isEqualTo("Saw v=<*>");
  }

  @Test
  void credentialsOfPlainLettersAreMasked() {
    assertThat(templateOf("Authorization: Bearer opensesame")).doesNotContain("sesame");
    assertThat(templateOf("Authorization: Basic YWxhZGRpbg==")).doesNotContain("YW");
    assertThat(templateOf("dbPassword: sesame apiKey=sesame")).doesNotContain("sesame");
  }

  @Test
  void randomTokensGiveOneTemplate() {
    SplittableRandom random = new SplittableRandom(1);
    byte[] bytes = new byte[32];
    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      TestMiner reader = new TestMiner();
      for (int i = 0; i < 30_000; i++) {
        random.nextBytes(bytes);
        reader.add("Refused " + encoder.encodeToString(bytes) + " at the gate");
      }
      assertThat(reader.templates()).containsExactly("Refused <*> at the gate");
    }
  }

  @Test
  void invisibleCharactersBecomeOneSpace() {
    assertThat(templateOf("\u001B[31mLost\u001B[0m\r\n\tthe \u202Ecart\uD83D \uD83D\uDE00\n"))
        .isEqualTo("Lost the cart \uD83D\uDE00");
  }

  @Test
  void aStackTraceInTheTextIsLeftOut() {
    for (int depth : new int[] {1, 3, 100}) {
      String text = "Lost cart 7\r\njava.io.IOException" + "\r\n\tat a.B.c(B.java:3)".repeat(depth);
      assertThat(templateOf(text)).isEqualTo("Lost cart <*> java.io.IOException");
    }
  }

  @Test
  void whereTheCutFallsSplitsNoStatement() {
    SplittableRandom random = new SplittableRandom(2);
    List<IntFunction<String>> tails =
        List.of(
            n -> "x".repeat(2000),
            n -> "the \"quick\" brown \uD83E\uDD8A can't jump ".repeat(40),
            n -> "\"" + "free text ".repeat(n + 1) + "\"",
            n -> IntStream.rangeClosed(0, n * 3).boxed().toList().toString(),
            n -> "数据\uD840\uDC00".repeat(300),
            n ->
                Stream.generate(() -> "\"k\":\"" + new UUID(random.nextLong(), n) + "\"")
                    .limit(30)
                    .collect(Collectors.joining(",", "{", "}")));
    for (IntFunction<String> tail : tails) {
      List<String> texts =
          IntStream.range(0, 60)
              .mapToObj(n -> "Order " + "7".repeat(n + 1) + " has " + tail.apply(n))
              .toList();
      assertThat(templatesOf(texts)).singleElement().asString().startsWith("Order <*> has");
    }
  }

  @Test
  void userMasksComeFirst() {
    TestMiner reader = new TestMiner();
    reader.deriver.useMasks(List.of(Pattern.compile("(?<=patient )\\w+ \\w+")));
    assertThat(reader.add("Moved patient Ann Lee to ward 7").template())
        .isEqualTo("Moved patient <*> to ward <*>");
    reader.deriver.useMasks(List.of());
    assertThat(reader.add("Moved patient Ann Lee").template()).isEqualTo("Moved patient Ann Lee");
  }

  @Test
  void aMaskThatCannotFinishHidesTheWholeMessage() {
    TestMiner reader = new TestMiner();
    reader.deriver.useMasks(List.of(Pattern.compile("(.*a){20}b")));
    assertThat(reader.add("ann " + "a ".repeat(60)).template()).isEqualTo("<*>");
    assertThat(reader.add("Order lost").template()).isEqualTo("Order lost");
  }
}

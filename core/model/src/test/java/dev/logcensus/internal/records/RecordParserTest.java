package dev.logcensus.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.code.Causes;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.KnownTimes;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordParserTest {
  private static final String FILEBEAT =
      """
      {'@timestamp':'2027-01-01T11:59:58.123Z','@metadata':{'beat':'filebeat','type':'_doc'},
       'log':{'offset':81,'file':{'path':'/var/log/app.log'},'level':'warn','logger':'a.B'},
       'message':'Disk 3 is full','tags':['x',{'message':'no'}],'input':{'type':'filestream'},
       'fields':{'type':'disk'},'error':{'type':'java.io.IOException'},
       'host':{'name':'h1','ip':['10.0.0.1']},'service.name':'shop'}""";

  private final RecordParser parser = new RecordParser(Field::usualPaths);

  @Test
  void readsFilebeat() throws Exception {
    assertThat(parse(FILEBEAT))
        .isEqualTo(
            new RawEvent(
                "Disk 3 is full",
                Level.WARN,
                "disk",
                "a.B",
                "java.io.IOException",
                null,
                "2027-01-01T11:59:58.123Z",
                "shop",
                "h1"));
  }

  @Test
  void readsFluentBitFromAContainer() throws Exception {
    assertThat(
            parse(
                "{'@timestamp':1798804798.5,'log':'ready\\r\\n','stream':'stderr','kubernetes':{'pod_name':'web-1','host':'n1','container_name':'c','labels':{'app':'web'}}}"))
        .isEqualTo(
            new RawEvent(
                "ready", Level.INFO, null, null, null, null, "1798804798.5", "web", "web-1"));
  }

  @Test
  void readsFluentBitFromSyslog() throws Exception {
    assertThat(
            parse(
                "{'pri':'27','time':'Jan  1 11:59:58','host':'h','ident':'sshd','pid':'7','message':'no'}"))
        .isEqualTo(
            new RawEvent(
                "no", Level.ERROR, null, "sshd", null, null, "Jan  1 11:59:58", null, "h"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':{'b':{'c':'x'}}}",
        "{'a.b':{'c':'x'}}",
        "{'a':{'b.c':'x'}}",
        "{'a.b.c':'x'}",
        "{'z':'y','a.b.c':'x'}",
        "{'a.b.c':'x','z':'y'}",
        "{'a.b.c':null,'z':'x'}",
        "\uFEFF{'z':'x'}\n"
      })
  void findsTheFirstNamedFieldHoweverItIsNested(String record) throws Exception {
    RecordParser named =
        new RecordParser(
            field -> field == Field.MESSAGE ? List.of("a.b.c", "z") : field.usualPaths());
    assertThat(named.parse(json(record)).message()).isEqualTo("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'level':'Warning'              | WARN
      'level':'emergency'            | ERROR
      'level':'loud','pri':4         | WARN
      'level':''                     | INFO
      'severity':0                   | ERROR
      'severity':5                   | INFO
      'PRIORITY':'7'                 | DEBUG
      'pri':164                      | WARN
      'level':10                     | TRACE
      'level':60                     | ERROR
      'level':100                    | DEBUG
      'level':250                    | INFO
      'level':300                    | WARN
      'level':550                    | ERROR
      'level':99999999999            | INFO
      'log':{'syslog':{'priority':3}}| ERROR
      """)
  void roundsSeverities(String fields, Level level) throws Exception {
    assertThat(parse("{'message':'m'," + fields + "}").level()).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ""                          | not a JSON object
      [1]                         | not a JSON object
      plain text                  | invalid JSON
      {'message':'cut             | invalid JSON
      {'path':'/'}                | field.message
      {'message':{'a':1}}         | field.message
      {'msg':'a'}{'msg':'b'}      | more than one
      """)
  void namesTheCause(String record, String cause) {
    assertThatThrownBy(() -> parse(record))
        .isInstanceOf(MalformedRecordException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> parse("{'a':" + "[".repeat(500_000))).hasMessageContaining("nesting");
  }

  @Test
  void damagedRecordsAreReadOrRefusedAndNothingElse() {
    Random random = new Random(7);

    int refused = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] record = json(FILEBEAT);
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        record[random.nextInt(record.length)] =
            (byte) random.nextInt(random.nextBoolean() ? 128 : 256);
      }
      try {
        assertThat(KnownTimes.millis(parser.parse(record).time(), 0)).isNotNegative();
      } catch (MalformedRecordException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(2000, 18_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Monolog, Python, Logstash, ECS and GELF.
        "{'message':'Lost 7','level':400,'level_name':'ERROR','channel':'shop'}",
        "{'message':'Lost 7','levelname':'ERROR','name':'shop'}",
        "{'message':'Lost 7','logger_name':'shop','level':'ERROR','level_value':40000,'name':'Ann'}",
        "{'log':{'level':'ERROR','logger':'shop'},'message':'Lost 7'}",
        "{'short_message':'Lost 7','level':3,'_log_logger':'shop'}"
      })
  void readsTheLevelAndLoggerOfOtherLibraries(String record) throws Exception {
    assertThat(parse(record))
        .extracting(RawEvent::message, RawEvent::level, RawEvent::logger)
        .containsExactly("Lost 7", Level.ERROR, "shop");
  }

  @Test
  void monologsInfoIsNoErrorAndSomebodysNameIsNoLogger() throws Exception {
    assertThat(parse("{'message':'m','level':200,'level_name':'INFO'}").level())
        .isEqualTo(Level.INFO);
    assertThat(parse("{'msg':'m','level':'info','name':'Ann','channel':'sms'}").logger()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Logback's JsonEncoder, Log4j's JsonLayout and Logstash's encoder.
        """
        {'timestamp':1798804798123,'level':'ERROR','loggerName':'shop','message':'Lost {}',
         'formattedMessage':'Lost 7','throwable':{'className':'a.Outer','message':'x','stepArray':
         [{'className':'a.Web','methodName':'get','fileName':'Web.java','lineNumber':3}],'cause':
         {'className':'a.Inner','stepArray':
         [{'className':'a.Cart','methodName':'add','fileName':'Cart.java','lineNumber':42}]}}}""",
        """
        {'instant':{'epochSecond':1798804798,'nanoOfSecond':1},'level':'ERROR','loggerName':'shop',
         'message':'Lost 7','thrown':{'message':'x','name':'a.Outer','cause':{'name':'a.Inner',
         'extendedStackTrace':[{'class':'a.Cart','method':'add','file':'Cart.java','line':42}]},
         'extendedStackTrace':[{'class':'a.Web','method':'get','file':'Web.java','line':3}]}}""",
        """
        {'@timestamp':'2027-01-01T11:59:58Z','logger_name':'shop','message':'Lost 7','stack_trace':
         'a.Outer: x\\n\\tat a.Web.get(Web.java:3)\\nCaused by: a.Inner\\n\\tat app//a.Cart.add(Cart.java:42)'}"""
      })
  void readsTheExceptionsOfJavasJsonLayouts(String record) throws Exception {
    RawEvent event = parse(record);
    assertThat(event)
        .extracting(RawEvent::message, RawEvent::logger, RawEvent::exception)
        .containsExactly("Lost 7", "shop", "a.Outer");
    assertThat(KnownTimes.millis(event.time(), 0))
        .isBetween(1_798_804_798_000L, 1_798_804_798_999L);
    StackTrace trace = StackTrace.parse(String.valueOf(event.stackTrace()));
    assertThat(Causes.choose(trace.chain()))
        .isEqualTo(Cause.of("a.Inner", new CodeLocation("a.Cart", "add", "Cart.java", 42)));
  }

  private static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  private RawEvent parse(String record) throws MalformedRecordException {
    return parser.parse(json(record));
  }
}

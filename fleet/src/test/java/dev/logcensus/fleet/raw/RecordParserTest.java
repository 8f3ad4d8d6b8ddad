package dev.logcensus.fleet.raw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.statement.Level;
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
            new RawEvent("ready", Level.INFO, null, null, null, "1798804798.5", "web", "web-1"));
  }

  @Test
  void readsFluentBitFromSyslog() throws Exception {
    assertThat(
            parse(
                "{'pri':'27','time':'Jan  1 11:59:58','host':'h','ident':'sshd','pid':'7','message':'no'}"))
        .isEqualTo(
            new RawEvent("no", Level.ERROR, null, "sshd", null, "Jan  1 11:59:58", null, "h"));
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
    RecordParser named = new RecordParser(Samples.settings("field.message=a.b.c, z")::pathsOf);
    assertThat(named.parse(Samples.json(record)).message()).isEqualTo("x");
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
    Times times = new Times();
    int refused = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] record = Samples.json(FILEBEAT);
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        record[random.nextInt(record.length)] =
            (byte) random.nextInt(random.nextBoolean() ? 128 : 256);
      }
      try {
        assertThat(times.millis(parser.parse(record).time(), 0)).isNotNegative();
      } catch (MalformedRecordException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(2000, 18_000);
  }

  private RawEvent parse(String record) throws MalformedRecordException {
    return parser.parse(Samples.json(record));
  }
}

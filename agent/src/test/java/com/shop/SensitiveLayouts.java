package com.shop;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.layout.GelfLayout;
import org.apache.logging.log4j.core.layout.JsonLayout;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.logging.log4j.layout.template.json.JsonTemplateLayout;
import org.springframework.boot.logging.log4j2.Log4J2LoggingSystem;
import org.springframework.core.env.StandardEnvironment;

/** As {@link SensitiveEncoders}, with the layouts of Log4j 2. */
public final class SensitiveLayouts implements Callable<Object> {
  private static final Map<String, String> LAYOUTS =
      Map.of(
          "pattern", "<PatternLayout pattern='%p %m%n'/>",
          "template", "<JsonTemplateLayout/>",
          "ecs", "<EcsLayout/>",
          "boot", "<StructuredLogLayout format='ecs'/>",
          "gelf", "<GelfLayout host='shop' compressionType='OFF'/>",
          "json", "<JsonLayout compact='true' eventEol='true'/>");

  private final LoggerContext context = (LoggerContext) LogManager.getContext(false);
  private final String folder;

  public SensitiveLayouts(String folder) {
    this.folder = folder;
  }

  @Override
  public Object call() throws IOException {
    StringBuilder appenders = new StringBuilder();
    StringBuilder loggers = new StringBuilder();
    LAYOUTS.forEach(
        (name, layout) -> {
          appenders.append(
              "<File name='%s' fileName='%s/%1$s'>%s</File>".formatted(name, folder, layout));
          loggers.append("<Logger name='%s'><AppenderRef ref='%1$s'/></Logger>".formatted(name));
        });
    context.putObject(
        Log4J2LoggingSystem.class.getName() + ".environment", new StandardEnvironment());
    Configs.Log4j.use(context, appenders.toString(), "Root", "", loggers.toString());

    for (String name : LAYOUTS.keySet()) {
      for (int i = 0; i < 20; i++) {
        // The longest do not fit into the buffer of a layout.
        context.getLogger(name).info("Card {} of {}", Sensitive.CARD, "\"Zoë".repeat(i * i * 10));
      }
    }

    return List.of(
        ((PatternLayout) layout("pattern")).getConversionPattern(),
        ((JsonTemplateLayout) layout("template")).getCharset(),
        ((GelfLayout) layout("gelf")).getContentType(),
        ((JsonLayout) layout("json")).getContentType());
  }

  private Layout<?> layout(String name) {
    return context.getConfiguration().getAppenders().get(name).getLayout();
  }
}

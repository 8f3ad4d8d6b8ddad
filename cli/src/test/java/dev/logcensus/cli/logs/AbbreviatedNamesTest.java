package dev.logcensus.cli.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AbbreviatedNamesTest {
  private final AbbreviatedNames names =
      new AbbreviatedNames(
          List.of(
              "org.springframework.boot.web.embedded.tomcat.TomcatWebServer",
              "org.springframework.boot.web.servlet.context.AnnotationConfigServletWebServerApplicationContext",
              "org.hibernate.orm.Session",
              "com.shop.Cart",
              "com.shop.legacy.Cart",
              "com.shop.Till"));

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          o.s.b.w.e.tomcat.TomcatWebServer, org.springframework.boot.web.embedded.tomcat.TomcatWebServer
          .w.embedded.tomcat.TomcatWebServer, org.springframework.boot.web.embedded.tomcat.TomcatWebServer
          ConfigServletWebServerApplicationContext, org.springframework.boot.web.servlet.context.AnnotationConfigServletWebServerApplicationContext
          c.s.l.Cart, com.shop.legacy.Cart
          Till, com.shop.Till
          Cart, Cart
          o.h.orm.jdbc.bind, org.hibernate.orm.jdbc.bind
          org.hib.orm.SQL, org.hibernate.orm.SQL
          com.sho.leg.Cart, com.shop.legacy.Cart
          kafka.request.logger, kafka.request.logger
          o.a.c.c.C.[Tomcat].[localhost].[/], org.apache.catalina.core.ContainerBase.[Tomcat].[localhost].[/]
          o.a.c.c.C.[.[.[/].[dispatcherServlet], org.apache.catalina.core.ContainerBase.[Tomcat].[localhost].[/].[dispatcherServlet]
          """)
  void restoresANameUnlessItIsAmbiguous(String shortened, String full) {
    assertThat(names.expand(shortened)).isEqualTo(full);
  }
}

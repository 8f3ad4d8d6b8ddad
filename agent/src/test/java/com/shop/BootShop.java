package com.shop;

import java.net.InetAddress;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.embedded.tomcat.TomcatServletWebServerFactory;
import org.springframework.context.annotation.Bean;

/** A Spring Boot application with its Tomcat, which becomes a {@link Host} once it has started. */
public class BootShop {
  @Bean
  TomcatServletWebServerFactory server() {
    TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(0);
    factory.setAddress(InetAddress.getLoopbackAddress());
    return factory;
  }

  public static void main(String[] arguments) throws Exception {
    SpringApplication.run(BootShop.class, arguments);
    Host.main(arguments);
  }
}

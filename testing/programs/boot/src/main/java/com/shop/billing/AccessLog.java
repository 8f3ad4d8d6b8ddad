package com.shop.billing;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request an id in the MDC, and logs a line when it ends. */
@Component
@ConditionalOnProperty(BankOutage.REQUESTS)
class AccessLog extends OncePerRequestFilter {
  private static final Logger LOG = LoggerFactory.getLogger(AccessLog.class);

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    long start = System.nanoTime();
    int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
    MDC.put("traceId", UUID.randomUUID().toString());
    try {
      chain.doFilter(request, response);
      status = response.getStatus();
    } finally {
      LOG.info(
          "{} {} answered {} in {} ms",
          request.getMethod(),
          request.getRequestURI(),
          status,
          (System.nanoTime() - start) / 1_000_000);
      MDC.remove("traceId");
    }
  }
}

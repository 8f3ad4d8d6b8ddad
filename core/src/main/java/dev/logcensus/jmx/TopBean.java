package dev.logcensus.jmx;

import dev.logcensus.report.Report;
import dev.logcensus.report.ReportText;
import dev.logcensus.summary.Window;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** {@code logcensus:type=Top,window=...}. */
public final class TopBean {
  static final String DESCRIPTION = "The heaviest statements of one window";

  private static final int TOP = 50;
  private static final int MORE_SEVERE = 20;

  private final Backend backend;
  private final Window window;

  TopBean(Backend backend, Window window) {
    this.backend = backend;
    this.window = window;
  }

  @Managed(description = "The top 50 by weight, then up to 20 more of WARN and above, for people")
  public String[] getLines() {
    return ReportText.lines(report()).toArray(String[]::new);
  }

  @Managed(description = "The same rows for exporters, without built text unless the rules allow")
  public TabularData getStatements() {
    return Tables.statements(report().rows(), backend.rules());
  }

  private Report report() {
    return Report.withRoomForSevere(window.label(), backend.recent(window), TOP, MORE_SEVERE);
  }
}

package dev.logcensus.internal.jmx;

import dev.logcensus.internal.report.Concentration;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.summary.Window;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=Top,window=...}: the ranking of one window. */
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

  @Managed(
      description =
          "The same rows for exporters, with nothing taken from messages unless the rules allow")
  public TabularData getStatements() {
    return MBeanTables.statements(report().rows(), backend.rules());
  }

  @Managed(description = "The exact share of the window's events that are at ERROR, from 0 to 1")
  public double getErrorShare() {
    return Overview.errorShare(backend.recent(window).summary());
  }

  @Managed(
      description =
          "Near 1 if one statement makes most events; N if N statements share them equally")
  public double getEffectiveStatements() {
    return Concentration.of(backend.recent(window).summary()).estimate();
  }

  private Report report() {
    return Report.withRoomForSevere(window.label(), backend.recent(window), TOP, MORE_SEVERE);
  }
}

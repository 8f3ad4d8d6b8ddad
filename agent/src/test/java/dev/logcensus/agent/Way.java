package dev.logcensus.agent;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** The ways to run a program whose behaviour must be the same in all of them. */
enum Way {
  ALONE,
  AGENT,
  APPENDER;

  String classPath(String libraries) {
    return Jars.classPath(libraries) + (this == APPENDER ? File.pathSeparator + Jars.APPENDER : "");
  }

  /** A program that writes its own configuration lists the census if {@code shop.census} is set. */
  List<String> options(String... more) {
    List<String> options = new ArrayList<>(List.of(more));
    options.add(this == AGENT ? HostJvm.AGENT : "-Dshop.census=" + (this == APPENDER));
    return options;
  }
}

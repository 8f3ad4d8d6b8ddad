/** An HDFS cluster and its client in one JVM. */
@NullMarked
package dev.logcensus.programs.hadoop;

import org.jspecify.annotations.NullMarked;

package dev.logcensus.programs.hadoop;

import dev.logcensus.programs.common.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Starts a name node and three data nodes, which bind to loopback, and works on some files. */
public final class HadoopProgram {
  private static final String[] OWNERS = {"ann", "bob", "carol", "dmitri"};

  private HadoopProgram() {}

  public static void main(String[] args) {
    Workload.runAndExit(
        folder -> {
          Configuration settings = new HdfsConfiguration();
          settings.setLong("dfs.heartbeat.interval", 1);
          settings.setLong("dfs.blocksize", 1 << 20);
          try (MiniDFSCluster cluster =
              new MiniDFSCluster.Builder(settings, folder.toFile()).numDataNodes(3).build()) {
            cluster.waitActive();
            for (int i = 0; i < 24; i++) {
              useFile(cluster.getFileSystem(), i);
            }
            cluster.triggerBlockReports();
            cluster.restartNameNode();
          }
        });
  }

  private static void useFile(FileSystem files, int number) throws IOException {
    Path home = new Path("/user", OWNERS[number % OWNERS.length]);
    Path draft = new Path(home, "draft-" + number);
    try (OutputStream out = files.create(draft, (short) 2)) {
      out.write(new byte[number % 8 == 0 ? 1_200_000 : 20_000]);
    }
    try (OutputStream out = files.append(draft)) {
      out.write(new byte[100]);
    }
    try (InputStream in = files.open(draft)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    Path report = new Path(home, "report-" + number);
    files.rename(draft, report);
    files.setReplication(report, (short) (1 + number % 3));
    files.listStatus(home);
    if (number % 2 == 0) {
      files.delete(report, false);
    }
  }
}

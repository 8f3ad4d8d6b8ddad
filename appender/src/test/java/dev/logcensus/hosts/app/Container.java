package dev.logcensus.hosts.app;

import static dev.logcensus.hosts.app.Scenarios.await;
import static dev.logcensus.hosts.app.Scenarios.censusThreads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.CensusProbe;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.management.ObjectName;

/** Deploys web applications as a servlet container does, on a thread that outlives them. */
final class Container {
  private final CensusProbe census = new CensusProbe(ManagementFactory.getPlatformMBeanServer());
  private final List<AutoCloseable> deployed = new ArrayList<>();

  @Scenario
  void twoApplicationsCountApartAndAreCollected() throws Exception {
    Scenarios.write("web.yaml", "distinct: { users: userId }\nsnapshots: { directory: web }");
    WeakReference<ClassLoader> shop = deploy("shop");
    WeakReference<ClassLoader> blog = deploy("blog");
    assertThat(report("")).contains("shop.apart", "\"events\":200,").doesNotContain("blog");
    assertThat(report(",copy=2")).contains("blog.apart", "\"events\":200,");
    assertThat(censusThreads()).isEqualTo(2);
    for (String name : census.names("type=Top,*")) {
      assertThat(census.server().getAttribute(new ObjectName(name), "Statements")).isNotNull();
    }

    undeployFirst();
    assertThat(censusThreads()).isEqualTo(1);
    awaitCollected(shop);
    assertThat(report(",copy=2")).contains("blog.apart");

    undeployFirst();
    assertThat(censusThreads()).isZero();
    assertThat(census.names("*")).isEmpty();
    awaitCollected(blog);
  }

  @SuppressWarnings("unchecked")
  private WeakReference<ClassLoader> deploy(String name) throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      jars.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    Object app = loader.loadClass(WebApp.class.getName()).getConstructor().newInstance();
    ((Consumer<String>) app).accept(name);
    Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
    deployed.add((AutoCloseable) app);
    return new WeakReference<>(loader);
  }

  private void undeployFirst() throws Exception {
    deployed.remove(0).close();
  }

  private String report(String copy) throws Exception {
    return (String)
        census
            .server()
            .invoke(
                new ObjectName("logcensus:type=Census" + copy),
                "reportJson",
                new Object[] {"all", "events", 10},
                new String[] {"java.lang.String", "java.lang.String", "int"});
  }

  private static void awaitCollected(WeakReference<ClassLoader> loader) {
    await().until(() -> Scenarios.liveHeap() > 0 && loader.get() == null);
  }
}

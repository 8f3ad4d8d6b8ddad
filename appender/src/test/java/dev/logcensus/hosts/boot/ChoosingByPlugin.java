package dev.logcensus.hosts.boot;

/** Has a class that no code refers to choose the LogManager. */
public final class ChoosingByPlugin {
  public static void main(String[] arguments) throws ReflectiveOperationException {
    Steps.log();
    String plugin = ChoosingByPlugin.class.getPackageName() + ".Chooser";
    System.out.println(Class.forName(plugin).getDeclaredMethod("choose").invoke(null));
  }
}

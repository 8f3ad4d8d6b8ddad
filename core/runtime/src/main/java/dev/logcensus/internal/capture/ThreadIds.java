package dev.logcensus.internal.capture;

/** Whether a thread's id tells it from all others: a subclass may override {@code getId}. */
final class ThreadIds extends ClassValue<Boolean> {
  private boolean haveClashed;

  /** False for good once a thread with an id of its own making has asked. */
  boolean areUnique() {
    if (!haveClashed && !get(Thread.currentThread().getClass())) {
      haveClashed = true;
    }
    return !haveClashed;
  }

  @Override
  protected Boolean computeValue(Class<?> type) {
    try {
      return type.getMethod("getId").getDeclaringClass() == Thread.class;
    } catch (NoSuchMethodException | LinkageError | SecurityException unknown) {
      return false;
    }
  }
}

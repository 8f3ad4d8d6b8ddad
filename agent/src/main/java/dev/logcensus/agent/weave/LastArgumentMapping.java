package dev.logcensus.agent.weave;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.assign.Assigner;

/**
 * Gives an advice the last argument of the advised method, so that one advice serves overloads of
 * any length. Byte Buddy's own {@code AllArguments} would allocate an array.
 */
final class LastArgumentMapping implements Advice.OffsetMapping {
  /** Marks a parameter of type Object in an advice. */
  @Retention(RetentionPolicy.RUNTIME)
  @java.lang.annotation.Target(ElementType.PARAMETER)
  @interface LastArgument {}

  @Override
  public Advice.OffsetMapping.Target resolve(
      TypeDescription type,
      MethodDescription method,
      Assigner assigner,
      Advice.ArgumentHandler arguments,
      Sort sort) {
    ParameterDescription last = method.getParameters().get(method.getParameters().size() - 1);
    return new Advice.OffsetMapping.Target.ForVariable.ReadOnly(
        last.getType(), arguments.argument(last.getOffset()));
  }
}

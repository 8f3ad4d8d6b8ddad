/**
 * Reads the templates of log statements from class files and resource bundles.
 *
 * <p>{@link dev.logcensus.internal.code.TemplateFinder} is the way in. It works in three steps:
 *
 * <ol>
 *   <li>{@code MethodAnalyzer} turns a method into its calls, with each argument as an {@code
 *       Expression} of constants, parameters and unknown values.
 *   <li>{@code Expander} turns an expression into {@code Wording}s, following helpers, lambdas,
 *       fields and bundles only until it has words.
 *   <li>{@code StackSearch} follows the message from the logging framework down the stack to the
 *       call that supplied the words. Without a stack, {@code ClassSurvey} lists every statement of
 *       the logger's classes.
 * </ol>
 *
 * <p>A message's text only ever chooses between wordings, so no part of it can reach a template.
 */
@NullMarked
package dev.logcensus.internal.code;

import org.jspecify.annotations.NullMarked;

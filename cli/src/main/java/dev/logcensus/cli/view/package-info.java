/** Rankings as tables, CSV and JSON. */
@NullMarked
package dev.logcensus.cli.view;

import org.jspecify.annotations.NullMarked;

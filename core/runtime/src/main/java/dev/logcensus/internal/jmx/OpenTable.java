package dev.logcensus.internal.jmx;

import dev.logcensus.internal.metrics.LabelPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;

/**
 * Builds JMX TabularData from a list of rows. The text columns form the index, because only index
 * columns become an exporter's labels.
 */
public final class OpenTable<R> {
  private record TableColumn<R>(
      String name, String description, OpenType<?> type, Function<R, Object> value) {}

  private final String name;
  private final String description;
  private final List<TableColumn<R>> columns = new ArrayList<>();
  private final List<String> index = new ArrayList<>();

  public OpenTable(String name, String description) {
    this.name = name;
    this.description = description;
  }

  public OpenTable<R> label(String column, String about, Function<R, String> text) {
    index.add(column);
    columns.add(
        new TableColumn<>(
            column, about, SimpleType.STRING, row -> LabelPolicy.inert(text.apply(row))));
    return this;
  }

  public OpenTable<R> figure(String column, String about, ToLongFunction<R> number) {
    columns.add(new TableColumn<>(column, about, SimpleType.LONG, number::applyAsLong));
    return this;
  }

  OpenTable<R> real(String column, String about, ToDoubleFunction<R> number) {
    columns.add(new TableColumn<>(column, about, SimpleType.DOUBLE, number::applyAsDouble));
    return this;
  }

  public TabularData of(List<R> rows) {
    String[] names = columns.stream().map(TableColumn::name).toArray(String[]::new);
    try {
      CompositeType rowType =
          new CompositeType(
              name,
              description,
              names,
              columns.stream().map(TableColumn::description).toArray(String[]::new),
              columns.stream().map(TableColumn::type).toArray(OpenType<?>[]::new));
      TabularData table =
          new TabularDataSupport(
              new TabularType(name, description, rowType, index.toArray(String[]::new)));
      for (R row : rows) {
        Object[] values = columns.stream().map(column -> column.value.apply(row)).toArray();
        table.put(new CompositeDataSupport(rowType, names, values));
      }
      return table;
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }
}

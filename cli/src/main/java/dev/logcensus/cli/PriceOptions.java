package dev.logcensus.cli;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.cli.view.Prices;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that add costs to a ranking. */
final class PriceOptions {
  @Option(
      names = "--price-per-gb",
      paramLabel = "PRICE",
      converter = Price.class,
      description = "Estimate monthly costs, at this price for 10^9 bytes of log.")
  private @Nullable BigDecimal perGb;

  @Option(
      names = "--price-per-million",
      paramLabel = "PRICE",
      converter = Price.class,
      description = "Likewise, for a million events. The two prices add up.")
  private @Nullable BigDecimal perMillion;

  @Nullable Prices prices() {
    return perGb == null && perMillion == null
        ? null
        : new Prices(
            requireNonNullElse(perGb, BigDecimal.ZERO),
            requireNonNullElse(perMillion, BigDecimal.ZERO));
  }

  static final class Price implements ITypeConverter<BigDecimal> {
    @Override
    public BigDecimal convert(String typed) {
      if (!typed.strip().matches("\\d{1,12}|\\d{0,12}\\.\\d{1,12}")) {
        throw new TypeConversionException(
            "'%s' is not a price. Give 0 or more, with a point and no currency, such as 0.50"
                .formatted(typed));
      }
      return new BigDecimal(typed.strip());
    }
  }
}

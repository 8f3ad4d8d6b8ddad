package dev.logcensus.config.apps;

import com.shop.Shop;
import java.time.Duration;

/** The example shop, with a gateway down. */
public final class ShopApp {
  private ShopApp() {}

  public static void main(String[] args) {
    Shop shop = new Shop();
    shop.payments().setSouthIsDown(true);
    shop.serve(Duration.ofSeconds(1));
    System.out.println("ready");
    shop.serve(Duration.ofMinutes(3));
  }
}

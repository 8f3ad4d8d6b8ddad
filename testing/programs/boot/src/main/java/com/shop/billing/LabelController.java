package com.shop.billing;

import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Prints address labels. Release 2 has lost the check for a customer without an address. */
@RestController
public class LabelController {
  private final Map<String, String> addresses = Map.of();
  private final int release = Integer.getInteger("shop.release", 1);

  @GetMapping("/labels/{customer}")
  @SuppressWarnings("NullAway") // The missing check is the fault that tests look for.
  public String label(@PathVariable String customer) {
    String address = addresses.get(customer);
    return release < 2 && address == null ? "" : address.strip();
  }
}

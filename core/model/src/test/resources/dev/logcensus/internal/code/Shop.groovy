package shop

import groovy.transform.CompileStatic
import java.util.function.BiConsumer
import org.slf4j.Logger
import org.slf4j.LoggerFactory

@CompileStatic
class Shop implements BiConsumer<String, String> {
  static final Logger log = LoggerFactory.getLogger(Shop)

  void accept(String a, String b) {
    log.info("a " + a + " b") // code a <*> b
    log.info(a + " paid") // code <*> paid
    log.info("Took " + a.length() + " ms for " + b) // code Took <*> ms for <*>
    log.info(a.length() + " items") // code <*> items
    log.info("Sent " + "to $a") // code Sent <*>
    log.info("Card is " + (a.length() % 2 == 0 ? "good" : "bad") + " now") // code Card is <*> now
    log.info("Cart " + a + " holds {}", b) // code Cart <*> holds <*>
    String grown = "Stock of "
    grown += a
    log.info(grown) // code Stock of <*>
    log.info("Order {} shipped", a) // literal Order {} shipped
    log.info("Hello $a") // text
  }
}

package shop

import java.util.function.BiConsumer
import org.slf4j.LoggerFactory

trait Logging {
  protected lazy val logger = LoggerFactory.getLogger(getClass.getName.stripSuffix("$"))
  protected var ident: String = _

  protected def withIdent(message: String): String = if (ident == null) message else ident + message

  def info(message: => String): Unit = logger.info(withIdent(message))

  def trace(message: => String): Unit = logger.trace(withIdent(message))
}

class Shop extends BiConsumer[String, String] with Logging {
  override def accept(a: String, b: String): Unit = {
    ident = if (b.length % 2 == 0) null else s"[$b] "
    info(s"Unknown user $a from ${b.length}") // code Unknown user <*> from <*>
    info(f"Took ${a.length}%03d ms for $b") // code Took <*> ms for <*>
    info("Refund for %s".format(a)) // code Refund for <*>
    info("Shop is open") // literal Shop is open
    List(a, b).foreach(item => info(s"Packed $item")) // code Packed <*>
    info(new StringBuilder("Built by ").append(a).result()) // code Built by <*>
    info(s"Two lines\n  |for $a.".stripMargin) // code Two lines\nfor <*>.
    trace(a) // text
    Shop.greet(a)
  }
}

object Shop extends Logging {
  def greet(who: String): Unit = info(s"Companion greets $who") // code Companion greets <*>
}

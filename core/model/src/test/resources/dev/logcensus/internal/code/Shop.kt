package shop

import java.util.function.BiConsumer
import org.slf4j.LoggerFactory

class Facade(private val prefix: String) {
    private val log = LoggerFactory.getLogger(Shop::class.java)

    fun info(cause: Throwable? = null, message: () -> Any?) = log.info("$prefix${message()}", cause)
}

class Shop : BiConsumer<String, String> {
    override fun accept(a: String, b: String) {
        LOG.info("Unknown user $a from ${b.length}") // code Unknown user <*> from <*>
        LOG.info("Refund for %s".format(a)) // code Refund for <*>
        LOG.info(buildString { append("Built by "); append(a) }) // code Built by <*>
        val maybe: String? = a.takeIf { it.length > 3 }
        LOG.info("Perhaps ${maybe ?: "nobody"} came") // code Perhaps <*> came
        Facade("[$b] ").info { "Lambda of $a" } // code Lambda of <*>
        Facade("[$b] ").info { "Nothing captured" } // literal Nothing captured
        LOG.info(describe(a)) // code Companion saw <*>
        LOG.trace("$a: $b") // text
    }

    companion object {
        private val LOG = LoggerFactory.getLogger(Shop::class.java)

        fun describe(who: String) = "Companion saw $who"
    }
}

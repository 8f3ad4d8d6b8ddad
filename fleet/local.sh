# Sourced, from the project's root, by the scripts that run Kafka and Storm on this machine.

java="${JAVA_HOME:+$JAVA_HOME/bin/}java"
for tool in "$java" mvn; do
  command -v "$tool" >/dev/null || { echo "This needs JDK 17 or later and Maven; $tool was not found." >&2; exit 1; }
done

work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# Builds with these Maven options, unless NO_BUILD is set, and sets local_options for java.
build() {
  if [ -z "${NO_BUILD:-}" ]; then
    echo "Building..." >&2
    mvn --batch-mode --quiet -Dquick "$@" --projects fleet --also-make package >&2
  fi
  local_options=(
    -Xmx1500m "-Djava.io.tmpdir=$work"
    -Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider -Dslf4j.internal.verbosity=WARN
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=${LOG_LEVEL:-error}"
    -cp "fleet/target/classes:fleet/target/test-classes:$(cat fleet/target/local.classpath)"
  )
}

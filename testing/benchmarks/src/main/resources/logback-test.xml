<configuration><root level="WARN"/></configuration>

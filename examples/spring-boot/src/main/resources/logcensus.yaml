types:
  - { name: orders, logger: com.shop, level: WARN, weight: 500 }

types:
  - { name: orders, logger: "*", weight: 7 }
distinct: { users: user }

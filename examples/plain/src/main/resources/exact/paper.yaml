epsilon: 0.001
types:
  - { name: message, logger: message, weight: 6 }
  - { name: nginx, logger: nginx, weight: 3 }
  - { name: dmesg, logger: dmesg, weight: 1 }

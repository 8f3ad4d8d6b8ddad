limits: [{ rate: 5/h }]

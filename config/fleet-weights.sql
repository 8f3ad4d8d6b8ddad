-- The weights of the fleet's types, for MySQL or MariaDB. The topology needs only SELECT on it.
--
--   INSERT INTO log_type_weight VALUES ('message', 6), ('dmesg', 1), ('nginx', 3);
--   UPDATE log_type_weight SET weight = 10 WHERE name = 'dmesg';

CREATE TABLE log_type_weight (
  name VARCHAR(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL PRIMARY KEY,
  weight INT NOT NULL CHECK (weight BETWEEN 1 AND 1000000)
);

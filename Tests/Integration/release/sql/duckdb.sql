-- case: t | select x = i + id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 + c1 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i + d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) + CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d + d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) + CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d + f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) + c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f + f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 + c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i + 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 + BIGINT '2' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d + 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) + CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + clock | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + c13) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + wait | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c14 FROM rowan_1 GROUP BY c14)
SELECT c14 FROM rowan_2 ORDER BY c14 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + days(i) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '86400000000' * c2 AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (DATE '1970-01-01' + CAST((date_diff('day', DATE '1970-01-01', c8) + (CAST(BIGINT '86400000000' * c2 AS BIGINT) // 86400000000)) AS INTEGER)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (DATE '1970-01-01' + CAST((date_diff('day', DATE '1970-01-01', c8) + (BIGINT '172800000000' // 86400000000)) AS INTEGER)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + BIGINT '7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day + months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c8 + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at + wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at + days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + CAST(BIGINT '86400000000' * c2 AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + BIGINT '172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + BIGINT '7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at + months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c9 + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant + wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant + days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + CAST(BIGINT '86400000000' * c2 AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + BIGINT '172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + BIGINT '7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant + months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c12 + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock + wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + c14 % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock + days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + CAST(BIGINT '86400000000' * c2 AS BIGINT) % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + BIGINT '172800000000' % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + BIGINT '7200000000' % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + day | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c14 FROM rowan_1 GROUP BY c14)
SELECT c14 FROM rowan_2 ORDER BY c14 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + clock | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + c14 % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 + c14 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 + CAST(BIGINT '86400000000' * c2 AS BIGINT) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 + BIGINT '172800000000' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 + BIGINT '7200000000' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") + wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + c14) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") + days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + CAST(BIGINT '86400000000' * c2 AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") + days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + BIGINT '172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") + hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + BIGINT '7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") + months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) THEN (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) + months(1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(BIGINT '1' * c2 AS BIGINT) + BIGINT '1' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i - id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 - c1 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i - d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) - CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d - d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) - CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d - f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) - c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f - f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 - c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i - 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 - BIGINT '2' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d - 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) - CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(CAST(c8 AS TIMESTAMP)) - epoch_us(CAST(c8 AS TIMESTAMP)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(CAST(c8 AS TIMESTAMP)) - epoch_us(c9) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(CAST(c8 AS TIMESTAMP)) - epoch_us(c12) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - wait | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c14 FROM rowan_1 GROUP BY c14)
SELECT c14 FROM rowan_2 ORDER BY c14 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + CAST(c14 * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - days(i) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '86400000000' * c2 AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (DATE '1970-01-01' + CAST((date_diff('day', DATE '1970-01-01', c8) + (CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) // 86400000000)) AS INTEGER)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (DATE '1970-01-01' + CAST((date_diff('day', DATE '1970-01-01', c8) + (BIGINT '-172800000000' // 86400000000)) AS INTEGER)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c8 AS TIMESTAMP)) + BIGINT '-7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day - months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c8 + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(c9) - epoch_us(CAST(c8 AS TIMESTAMP)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(c9) - epoch_us(c9) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + CAST(c14 * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + BIGINT '-172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) + BIGINT '-7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at - months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c9 + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(c12) - epoch_us(CAST(c8 AS TIMESTAMP)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(c12) - epoch_us(c12) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + CAST(c14 * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + BIGINT '-172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c12) + BIGINT '-7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant - months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c12 + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock - clock | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c13 - c13 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock - wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + CAST(c14 * BIGINT '-1' AS BIGINT) % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock - days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + BIGINT '-172800000000' % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c13 + BIGINT '-7200000000' % 86400000000) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait - wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 - c14 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait - days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 - CAST(BIGINT '86400000000' * c2 AS BIGINT) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 - BIGINT '172800000000' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 - BIGINT '7200000000' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(CAST(c12 AS TIMESTAMP)) - epoch_us(CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(c8 AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(c8 AS TIMESTAMP) THEN (CAST(c8 AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(c8 AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) END) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(epoch_us(CAST(c12 AS TIMESTAMP)) - epoch_us(CAST(c12 AS TIMESTAMP)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + CAST(c14 * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT)) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + BIGINT '-172800000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) + BIGINT '-7200000000') AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "Europe/Paris") - months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) THEN (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) + to_months(CAST(CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '-1' AS BIGINT) AS INTEGER)) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) - months(1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(BIGINT '1' * c2 AS BIGINT) - BIGINT '1' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i * id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 * c1 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i * d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d * d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 4)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d * f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) * c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f * f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 * c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i * 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 * BIGINT '2' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d * 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) * CAST(CAST('0.3' AS DECIMAL(1, 1)) AS DECIMAL(38, 1)) AS DECIMAL(38, 3)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait * i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait * 1.5 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((CAST(c14 AS DOUBLE) * DOUBLE '1.5')) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait * f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((CAST(c14 AS DOUBLE) * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i * wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) * 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(BIGINT '1' * c2 AS BIGINT) * BIGINT '2' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i / id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DOUBLE) / CASE WHEN CAST(c1 AS DOUBLE) <> 0 THEN CAST(c1 AS DOUBLE) END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i / d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DOUBLE) / CASE WHEN CAST(c3 AS DOUBLE) <> 0 THEN CAST(c3 AS DOUBLE) END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d / d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) / CASE WHEN CAST(c3 AS DOUBLE) <> 0 THEN CAST(c3 AS DOUBLE) END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d / f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) / CASE WHEN c4 <> 0 THEN c4 END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f / f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 / CASE WHEN c4 <> 0 THEN c4 END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i / 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DOUBLE) / CASE WHEN DOUBLE '2.0' <> 0 THEN DOUBLE '2.0' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d / 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) / CASE WHEN DOUBLE '0.3' <> 0 THEN DOUBLE '0.3' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c14 AS DOUBLE) / CASE WHEN CAST(c14 AS DOUBLE) <> 0 THEN CAST(c14 AS DOUBLE) END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c14 AS DOUBLE) / CASE WHEN CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) AS DOUBLE) <> 0 THEN CAST(CAST(BIGINT '86400000000' * c2 AS BIGINT) AS DOUBLE) END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c14 AS DOUBLE) / CASE WHEN DOUBLE '172800000000.0' <> 0 THEN DOUBLE '172800000000.0' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c14 AS DOUBLE) / CASE WHEN DOUBLE '7200000000.0' <> 0 THEN DOUBLE '7200000000.0' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((CAST(c14 AS DOUBLE) / CASE WHEN CAST(c2 AS DOUBLE) <> 0 THEN CAST(c2 AS DOUBLE) END)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / 1.5 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((CAST(c14 AS DOUBLE) / CASE WHEN DOUBLE '1.5' <> 0 THEN DOUBLE '1.5' END)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait / f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((CAST(c14 AS DOUBLE) / CASE WHEN c4 <> 0 THEN c4 END)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) / months(1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(CAST(BIGINT '1' * c2 AS BIGINT) AS DOUBLE) / CASE WHEN DOUBLE '1.0' <> 0 THEN DOUBLE '1.0' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i // id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c2 // NULLIF(c1, 0)) - CASE WHEN sign((c2 % CASE c1 WHEN -1 THEN 1 ELSE NULLIF(c1, 0) END)) * sign(c1) < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i // d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(replace(CAST(CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0))) * sign(CAST(c3 AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d // d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(replace(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0))) * sign(CAST(c3 AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d // f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT floor((CAST(c3 AS DOUBLE) / CASE WHEN c4 <> 0 THEN c4 END)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f // f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT floor((c4 / CASE WHEN c4 <> 0 THEN c4 END)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i // 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c2 // NULLIF(BIGINT '2', 0)) - CASE WHEN sign((c2 % CASE BIGINT '2' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '2', 0) END)) * sign(BIGINT '2') < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d // 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(replace(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait // wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 // NULLIF(c14, 0)) - CASE WHEN sign((c14 % CASE c14 WHEN -1 THEN 1 ELSE NULLIF(c14, 0) END)) * sign(c14) < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait // days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 // NULLIF(CAST(BIGINT '86400000000' * c2 AS BIGINT), 0)) - CASE WHEN sign((c14 % CASE CAST(BIGINT '86400000000' * c2 AS BIGINT) WHEN -1 THEN 1 ELSE NULLIF(CAST(BIGINT '86400000000' * c2 AS BIGINT), 0) END)) * sign(CAST(BIGINT '86400000000' * c2 AS BIGINT)) < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait // days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 // NULLIF(BIGINT '172800000000', 0)) - CASE WHEN sign((c14 % CASE BIGINT '172800000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '172800000000', 0) END)) * sign(BIGINT '172800000000') < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait // hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 // NULLIF(BIGINT '7200000000', 0)) - CASE WHEN sign((c14 % CASE BIGINT '7200000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '7200000000', 0) END)) * sign(BIGINT '7200000000') < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) // months(1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(BIGINT '1' * c2 AS BIGINT) // NULLIF(BIGINT '1', 0)) - CASE WHEN sign((CAST(BIGINT '1' * c2 AS BIGINT) % CASE BIGINT '1' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '1', 0) END)) * sign(BIGINT '1') < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i % id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c2 % CASE c1 WHEN -1 THEN 1 ELSE NULLIF(c1, 0) END) + CASE WHEN sign((c2 % CASE c1 WHEN -1 THEN 1 ELSE NULLIF(c1, 0) END)) * sign(c1) < 0 THEN c1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i % d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0)) + CASE WHEN sign((CAST(CAST(c2 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0))) * sign(CAST(c3 AS DECIMAL(38, 2))) < 0 THEN CAST(c3 AS DECIMAL(38, 2)) ELSE 0 END AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d % d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0)) + CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(c3 AS DECIMAL(38, 2)), 0))) * sign(CAST(c3 AS DECIMAL(38, 2))) < 0 THEN CAST(c3 AS DECIMAL(38, 2)) ELSE 0 END AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d % f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c3 AS DOUBLE) - floor((CAST(c3 AS DOUBLE) / CASE WHEN c4 <> 0 THEN c4 END)) * c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f % f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 - floor((c4 / CASE WHEN c4 <> 0 THEN c4 END)) * c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i % 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c2 % CASE BIGINT '2' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '2', 0) END) + CASE WHEN sign((c2 % CASE BIGINT '2' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '2', 0) END)) * sign(BIGINT '2') < 0 THEN BIGINT '2' ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d % 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0)) + CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2))) < 0 THEN CAST(CAST('0.30' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)) ELSE 0 END AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait % wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 % CASE c14 WHEN -1 THEN 1 ELSE NULLIF(c14, 0) END) + CASE WHEN sign((c14 % CASE c14 WHEN -1 THEN 1 ELSE NULLIF(c14, 0) END)) * sign(c14) < 0 THEN c14 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait % days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 % CASE CAST(BIGINT '86400000000' * c2 AS BIGINT) WHEN -1 THEN 1 ELSE NULLIF(CAST(BIGINT '86400000000' * c2 AS BIGINT), 0) END) + CASE WHEN sign((c14 % CASE CAST(BIGINT '86400000000' * c2 AS BIGINT) WHEN -1 THEN 1 ELSE NULLIF(CAST(BIGINT '86400000000' * c2 AS BIGINT), 0) END)) * sign(CAST(BIGINT '86400000000' * c2 AS BIGINT)) < 0 THEN CAST(BIGINT '86400000000' * c2 AS BIGINT) ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait % days(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 % CASE BIGINT '172800000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '172800000000', 0) END) + CASE WHEN sign((c14 % CASE BIGINT '172800000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '172800000000', 0) END)) * sign(BIGINT '172800000000') < 0 THEN BIGINT '172800000000' ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait % hours(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c14 % CASE BIGINT '7200000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '7200000000', 0) END) + CASE WHEN sign((c14 % CASE BIGINT '7200000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '7200000000', 0) END)) * sign(BIGINT '7200000000') < 0 THEN BIGINT '7200000000' ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) % months(1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(BIGINT '1' * c2 AS BIGINT) % CASE BIGINT '1' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '1', 0) END) + CASE WHEN sign((CAST(BIGINT '1' * c2 AS BIGINT) % CASE BIGINT '1' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '1', 0) END)) * sign(BIGINT '1') < 0 THEN BIGINT '1' ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c2 AS DOUBLE), CAST(c1 AS DOUBLE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c2 AS DOUBLE), CAST(c3 AS DOUBLE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d ^ d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c3 AS DOUBLE), CAST(c3 AS DOUBLE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d ^ f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c3 AS DOUBLE), c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f ^ f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(c4, c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c2 * 0 + 1) * c2 * c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d ^ 0.3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c3 AS DOUBLE), DOUBLE '0.3') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = -i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '-1' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = -d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '-1' * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = -f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (DOUBLE '-1.0' * c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = -wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c14 * BIGINT '-1' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ 0 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c2 * 0 + 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ 3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c2 * 0 + 1) * c2 * c2 * c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ^ -1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT power(CAST(c2 AS DOUBLE), DOUBLE '-1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = nothing + 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i == i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 IS NOT DISTINCT FROM c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d == d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c3 IS NOT DISTINCT FROM c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f == f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 IS NOT DISTINCT FROM c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s == s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c5 IS NOT DISTINCT FROM c5) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = b == b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 IS NOT DISTINCT FROM c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day == day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 IS NOT DISTINCT FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at == at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c9 IS NOT DISTINCT FROM c9) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant == instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c12 IS NOT DISTINCT FROM c12) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock == clock | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c13 IS NOT DISTINCT FROM c13) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait == wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c14 IS NOT DISTINCT FROM c14) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j == j | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c10 IS NOT DISTINCT FROM c10) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i < i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 < c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d < d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c3 < c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f < f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 < c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s < s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) < (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = b < b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 < c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day < day | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 < c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at < at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c9 < c9) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = instant < instant | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c12 < c12) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = clock < clock | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c13 < c13) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = wait < wait | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c14 < c14) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j < j | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10) < (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i == 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 = BIGINT '1' AND c2 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i == d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) IS NOT DISTINCT FROM c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i == f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END = 0 ELSE (CAST(c2 AS DOUBLE) IS NOT DISTINCT FROM CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f == 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 = DOUBLE '1.0' AND c4 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s == "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c5 = 'a' AND c5 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day == at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 IS NOT DISTINCT FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at == "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) = CAST('2024-01-31' AS DATE) AND CAST(c9 AS DATE) IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i == null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 IS NOT DISTINCT FROM CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i != 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 IS DISTINCT FROM BIGINT '1') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i != d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) IS DISTINCT FROM c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i != f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END != 0 ELSE (CAST(c2 AS DOUBLE) IS DISTINCT FROM CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f != 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 IS DISTINCT FROM DOUBLE '1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s != "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c5 IS DISTINCT FROM 'a') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day != at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 IS DISTINCT FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at != "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) IS DISTINCT FROM CAST('2024-01-31' AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i != null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 IS DISTINCT FROM CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i < 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 < BIGINT '1') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i < d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) < c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i < f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END < 0 ELSE (CAST(c2 AS DOUBLE) < CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f < 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 < DOUBLE '1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s < "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) < (CASE WHEN NOT regexp_matches('a', '[^ -/:-~]') THEN lower('a') WHEN NOT regexp_matches('a', '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower('a'), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower('a'), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || 'a')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day < at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 < CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at < "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) < CAST('2024-01-31' AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i < null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 < CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i <= 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 <= BIGINT '1') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i <= d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) <= c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i <= f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END <= 0 ELSE (CAST(c2 AS DOUBLE) <= CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f <= 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 <= DOUBLE '1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s <= "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) <= (CASE WHEN NOT regexp_matches('a', '[^ -/:-~]') THEN lower('a') WHEN NOT regexp_matches('a', '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower('a'), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower('a'), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || 'a')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day <= at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 <= CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at <= "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) <= CAST('2024-01-31' AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i <= null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 <= CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i > 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 > BIGINT '1') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i > d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) > c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i > f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END > 0 ELSE (CAST(c2 AS DOUBLE) > CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f > 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 > DOUBLE '1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s > "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) > (CASE WHEN NOT regexp_matches('a', '[^ -/:-~]') THEN lower('a') WHEN NOT regexp_matches('a', '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower('a'), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower('a'), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || 'a')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day > at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 > CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at > "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) > CAST('2024-01-31' AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i > null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 > CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i >= 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 >= BIGINT '1') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i >= d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS DECIMAL(38, 2)) >= c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i >= f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) = CAST(c4 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END >= 0 ELSE (CAST(c2 AS DOUBLE) >= CAST(c4 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f >= 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 >= DOUBLE '1.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s >= "a" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) >= (CASE WHEN NOT regexp_matches('a', '[^ -/:-~]') THEN lower('a') WHEN NOT regexp_matches('a', '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower('a'), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower('a'), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || 'a')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day >= at | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 >= CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = at >= "2024-01-31" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c9 AS DATE) >= CAST('2024-01-31' AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i >= null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 >= CAST(NULL AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ?? i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (NOT (c2 IS NULL)) THEN c2 ELSE c2 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s ?? s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (NOT (c5 IS NULL)) THEN c5 ELSE c5 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j ?? j | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (NOT (c10 IS NULL)) THEN c10 ELSE c10 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = b and i > 0 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 AND (c2 > BIGINT '0')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = b or i > 0 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 OR (c2 > BIGINT '0')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = not b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i ?? d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (NOT (CAST(c2 AS DECIMAL(38, 2)) IS NULL)) THEN CAST(c2 AS DECIMAL(38, 2)) ELSE c3 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = nothing ?? 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT BIGINT '1' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = if(b, i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c7 THEN c2 ELSE CAST(NULL AS BIGINT) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = if(b, i, f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c7 THEN CAST(c2 AS DOUBLE) ELSE c4 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = case(b, "a", i > 0, "b") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c7 THEN 'a' WHEN (c2 > BIGINT '0') THEN 'b' ELSE CAST(NULL AS VARCHAR) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = case(b, 1, i > 0, 2.5, 3) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c7 THEN CAST('1.0' AS DECIMAL(2, 1)) WHEN (c2 > BIGINT '0') THEN CAST('2.5' AS DECIMAL(2, 1)) ELSE CAST('3.0' AS DECIMAL(2, 1)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i in [1, 2] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 IN (BIGINT '1', BIGINT '2') AND c2 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i in 0..7 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (((c2 >= BIGINT '0') AND (c2 <= BIGINT '7')) AND ((c2 >= BIGINT '0') AND (c2 <= BIGINT '7')) IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i not in [1, null] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c2 IN (BIGINT '1') AND c2 IS NOT NULL) OR (c2 IS NULL))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f in [0, 125] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 IN (DOUBLE '0.0', DOUBLE '125.0') AND c4 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f in [1, 2, 3, 4, 5, 6] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c4 IN (DOUBLE '1.0', DOUBLE '2.0', DOUBLE '3.0', DOUBLE '4.0', DOUBLE '5.0', DOUBLE '6.0') AND c4 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = s in ["a", "b", "c", "d", "e", null] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c5 IS NULL) OR (c5 IN ('a', 'b', 'c', 'd', 'e') AND c5 IS NOT NULL)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = d in [1, 2.5, 3, 4, 5, 6] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c3 IN (CAST('2.50' AS DECIMAL(3, 2))) AND c3 IS NOT NULL) OR (c3 IN (CAST('1.00' AS DECIMAL(3, 2)), CAST('3.00' AS DECIMAL(3, 2)), CAST('4.00' AS DECIMAL(3, 2)), CAST('5.00' AS DECIMAL(3, 2)), CAST('6.00' AS DECIMAL(3, 2))) AND c3 IS NOT NULL)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day in ["2024-01-31"] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c8 IN (CAST('2024-01-31' AS DATE)) AND c8 IS NOT NULL) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i in [id, 2] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c2 IN (BIGINT '2') AND c2 IS NOT NULL) OR (c2 IS NOT DISTINCT FROM c1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = i in j | explain
-- error: DuckDB can't compute `has_element` of json as Rowan does

-- case: t | select x = i in [] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT FALSE AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT BIGINT '1' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = -2.50 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST('-2.50' AS DECIMAL(3, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = 1e-7 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT DOUBLE '1e-07' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float("inf") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT DOUBLE 'Infinity' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float("-inf") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT DOUBLE '-Infinity' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float("nan") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT DOUBLE 'NaN' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = true | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT TRUE AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = null | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BOOLEAN) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = "it's \\ \n Łódź" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT 'it''s \ 
 Łódź' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date("2024-01-31") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST('2024-01-31' AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time("09:41:07") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT BIGINT '34867000000' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime("2024-01-31 09:41:07.25") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST('2024-01-31 09:41:07.250' AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime("2024-01-31T09:41:07Z") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST('2024-01-31 09:41:07' AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = days(3) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT BIGINT '259200000000' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT BIGINT '2' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = [1, "a"] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT '[1,"a"]' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = {a: 1} | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT '{"a":1}' AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = abs(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (c2 < BIGINT '0') THEN CAST(BIGINT '-1' * c2 AS BIGINT) ELSE c2 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = abs(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (c3 < CAST('0.00' AS DECIMAL(2, 2))) THEN CAST(BIGINT '-1' * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) ELSE c3 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = abs(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (c4 < DOUBLE '0.0') THEN (DOUBLE '-1.0' * c4) ELSE c4 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = abs(wait) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (c14 < BIGINT '0') THEN CAST(c14 * BIGINT '-1' AS BIGINT) ELSE c14 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(i) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = round(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round(CAST(c3 AS DECIMAL(38, 2)), 0) AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN abs((c4 * DOUBLE '1.0')) * DOUBLE '1e-14' - abs(abs((c4 * DOUBLE '1.0') % 1) - DOUBLE '0.5') < 0 THEN round((c4 * DOUBLE '1.0')) / DOUBLE '1.0' ELSE list_extract(list_transform(ARRAY[c4], lambda unrounded: CASE WHEN abs((unrounded * DOUBLE '1.0')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) * DOUBLE '1.0') * DOUBLE '1.0000000000000004')) / DOUBLE '1.0' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE round((unrounded * DOUBLE '1.0')) / DOUBLE '1.0' END), 1) END + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = floor(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((c2 // NULLIF(BIGINT '1', 0)) - CASE WHEN sign((c2 % CASE BIGINT '1' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '1', 0) END)) * sign(BIGINT '1') < 0 THEN 1 ELSE 0 END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = floor(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST((CAST(replace(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = floor(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT floor((c4 / CASE WHEN DOUBLE '1.0' <> 0 THEN DOUBLE '1.0' END)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = ceil(i) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = ceil(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '-1' * CAST(CAST((CAST(replace(CAST(CAST(CAST(BIGINT '-1' * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(CAST(BIGINT '-1' * CAST(c3 AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('1.00' AS DECIMAL(3, 2)) AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS DECIMAL(38, 0)) AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = ceil(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (ceil(c4) + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = sqrt(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) < 0 THEN DOUBLE 'NaN' WHEN CAST(c2 AS DOUBLE) = 0 THEN DOUBLE '0.0' ELSE sqrt(CAST(c2 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = sqrt(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 < 0 THEN DOUBLE 'NaN' WHEN c4 = 0 THEN DOUBLE '0.0' ELSE sqrt(c4) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = log(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CAST(c2 AS DOUBLE) < 0 THEN DOUBLE 'NaN' WHEN CAST(c2 AS DOUBLE) = 0 THEN DOUBLE '-Infinity' ELSE ln(CAST(c2 AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = log(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 < 0 THEN DOUBLE 'NaN' WHEN c4 = 0 THEN DOUBLE '-Infinity' ELSE ln(c4) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = exp(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT exp(CAST(c2 AS DOUBLE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = exp(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT exp(c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = lower(s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT lower(replace(c5, 'İ', 'i̇')) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = upper(s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '[ŉǰΐΰև\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}]') THEN error('it can''t put one of the texts in capitals as Rowan does; `collect` brings the table into memory, where this works') ELSE upper(replace(c5, 'ß', 'SS')) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = trim(s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_replace(c5, '\A[\t-\r\x{85}\p{Z}]+|[\t-\r\x{85}\p{Z}]+\z', '', 'g') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = length(s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE length(c5) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = length(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CASE WHEN substr(c10, 1, 1) IN ('[', '{') THEN CASE WHEN starts_with(c10, '[') THEN json_array_length(c10) ELSE len(json_keys(c10)) END END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = year(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(YEAR FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = year(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(YEAR FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = year(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(YEAR FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = year(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(YEAR FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = quarter(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(QUARTER FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = quarter(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(QUARTER FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = quarter(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(QUARTER FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = quarter(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(QUARTER FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = month(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(MONTH FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = month(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(MONTH FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = month(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(MONTH FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = month(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(MONTH FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(WEEK FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(WEEK FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(WEEK FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(WEEK FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week_year(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISOYEAR FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week_year(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISOYEAR FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week_year(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISOYEAR FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = week_year(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISOYEAR FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(DAY FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(DAY FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(DAY FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = day(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(DAY FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weekday(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISODOW FROM c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weekday(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISODOW FROM CAST(c9 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weekday(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISODOW FROM CAST(c12 AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weekday(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT EXTRACT(ISODOW FROM CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hour(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) // 3600000000) % 24) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hour(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c12) % 86400000000 + 86400000000) % 86400000000) // 3600000000) % 24) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hour(clock) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c13 // 3600000000) % 24) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hour(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) // 3600000000) % 24) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minute(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) // 60000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minute(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c12) % 86400000000 + 86400000000) % 86400000000) // 60000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minute(clock) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c13 // 60000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minute(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) // 60000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = second(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) // 1000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = second(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(c12) % 86400000000 + 86400000000) % 86400000000) // 1000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = second(clock) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c13 // 1000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = second(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) // 1000000) % 60) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weeks(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '604800000000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weeks(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '604800000000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = weeks(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '604800000000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = days(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '86400000000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = days(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '86400000000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = days(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '86400000000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hours(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '3600000000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hours(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '3600000000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = hours(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '3600000000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minutes(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '60000000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minutes(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '60000000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = minutes(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '60000000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = seconds(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '1000000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = seconds(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '1000000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = seconds(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '1000000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = milliseconds(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '1000' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = milliseconds(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '1000.0' * CAST(c3 AS DOUBLE))) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = milliseconds(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round((DOUBLE '1000.0' * c4)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = months(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '1' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = years(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '12' * c2 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(i, 1) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = round(i, -1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round(c2, (-1)) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(i, 3) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = round(i, 400) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = round(d, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round(CAST(c3 AS DECIMAL(38, 2)), 1) AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(d, -1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(round(CAST(c3 AS DECIMAL(38, 2)), (-1)) AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(d, 3) | explain
WITH rowan_1 AS (…t…)
SELECT c3 FROM rowan_1

-- case: t | select x = round(d, 400) | explain
WITH rowan_1 AS (…t…)
SELECT c3 FROM rowan_1

-- case: t | select x = round(f, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN abs((c4 * DOUBLE '10.0')) * DOUBLE '1e-14' - abs(abs((c4 * DOUBLE '10.0') % 1) - DOUBLE '0.5') < 0 THEN round((c4 * DOUBLE '10.0')) / DOUBLE '10.0' ELSE list_extract(list_transform(ARRAY[c4], lambda unrounded: CASE WHEN abs((unrounded * DOUBLE '10.0')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) * DOUBLE '10.0') * DOUBLE '1.0000000000000004')) / DOUBLE '10.0' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE unrounded END), 1) END + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(f, -1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN abs((c4 / DOUBLE '10.0')) * DOUBLE '1e-14' - abs(abs((c4 / DOUBLE '10.0') % 1) - DOUBLE '0.5') < 0 AND abs(c4) < DOUBLE '1e+307' THEN round((c4 / DOUBLE '10.0')) * DOUBLE '10.0' ELSE list_extract(list_transform(ARRAY[c4], lambda unrounded: CASE WHEN isfinite(CASE WHEN abs((unrounded / DOUBLE '10.0')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) / DOUBLE '10.0') * DOUBLE '1.0000000000000004')) * DOUBLE '10.0' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE round((unrounded / DOUBLE '10.0')) * DOUBLE '10.0' END) THEN CASE WHEN abs((unrounded / DOUBLE '10.0')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) / DOUBLE '10.0') * DOUBLE '1.0000000000000004')) * DOUBLE '10.0' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE round((unrounded / DOUBLE '10.0')) * DOUBLE '10.0' END ELSE unrounded END), 1) END + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(f, 3) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN abs((c4 * DOUBLE '1000.0')) * DOUBLE '1e-14' - abs(abs((c4 * DOUBLE '1000.0') % 1) - DOUBLE '0.5') < 0 THEN round((c4 * DOUBLE '1000.0')) / DOUBLE '1000.0' ELSE list_extract(list_transform(ARRAY[c4], lambda unrounded: CASE WHEN abs((unrounded * DOUBLE '1000.0')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) * DOUBLE '1000.0') * DOUBLE '1.0000000000000004')) / DOUBLE '1000.0' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE unrounded END), 1) END + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = round(f, 400) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN abs((c4 * DOUBLE '1e+308')) * DOUBLE '1e-14' - abs(abs((c4 * DOUBLE '1e+308') % 1) - DOUBLE '0.5') < 0 THEN round((c4 * DOUBLE '1e+308')) / DOUBLE '1e+308' ELSE list_extract(list_transform(ARRAY[c4], lambda unrounded: CASE WHEN abs((unrounded * DOUBLE '1e+308')) < DOUBLE '100000000000000.0' THEN round(((TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) * DOUBLE '1e+308') * DOUBLE '1.0000000000000004')) / DOUBLE '1e+308' WHEN abs(unrounded) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', unrounded) AS DOUBLE) ELSE unrounded END), 1) END + 0e0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(i, i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c2, c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(d, d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c3, c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(f, f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c4, c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(s, s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT substr(least((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), strpos(least((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), chr(0)) + 1) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(b, b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c7, c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(day, day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c8, c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(at, at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c9, c9) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(instant, instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c12, c12) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(clock, clock) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c13, c13) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(wait, wait) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(c14, c14) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(j, j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT substr(least((CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10), (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)), strpos(least((CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10), (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)), chr(0)) + 1) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(i, i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c2, c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(d, d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c3, c3) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(f, f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c4, c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(s, s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT substr(greatest((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), strpos(greatest((CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), chr(0)) + 1) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(b, b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c7, c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(day, day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c8, c8) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(at, at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c9, c9) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(instant, instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c12, c12) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(clock, clock) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c13, c13) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(wait, wait) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT greatest(c14, c14) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = greatest(j, j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT substr(greatest((CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10), (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)), strpos(greatest((CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10), (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)), chr(0)) + 1) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "year") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('year', c8) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "quarter") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('quarter', c8) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "month") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('month', c8) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "week") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('week', c8) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "day") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('day', c8) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(day, "hour") | explain
WITH rowan_1 AS (…t…)
SELECT c8 FROM rowan_1

-- case: t | select x = truncate(day, "minute") | explain
WITH rowan_1 AS (…t…)
SELECT c8 FROM rowan_1

-- case: t | select x = truncate(day, "second") | explain
WITH rowan_1 AS (…t…)
SELECT c8 FROM rowan_1

-- case: t | select x = truncate(at, "year") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('year', c9) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "quarter") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('quarter', c9) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "month") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('month', c9) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "week") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('week', c9) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "day") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_trunc('day', c9) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "hour") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) - ((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) % 3600000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "minute") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) - ((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) % 60000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(at, "second") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(c9) - ((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) % 1000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "year") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) THEN (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('year', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "quarter") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) THEN (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('quarter', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "month") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) THEN (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('month', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "week") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) THEN (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('week', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "day") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) AND timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) THEN (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - (timezone('Europe/Paris', timezone('UTC', (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(date_trunc('day', timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "hour") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) - ((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) % 3600000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "minute") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) - ((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) % 60000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = truncate(in_zone(instant, "Europe/Paris"), "second") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT make_timestamp(CAST((epoch_us(CAST(c12 AS TIMESTAMP)) - ((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) % 1000000) AS BIGINT)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(day, "UTC") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c8 AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(day, "America/New_York") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) - (timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))))) <> CAST(c8 AS TIMESTAMP) AND timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) - (timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))))) = CAST(c8 AS TIMESTAMP) THEN (CAST(c8 AS TIMESTAMP) - (timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) + INTERVAL '1' DAY))) ELSE (CAST(c8 AS TIMESTAMP) - (timezone('America/New_York', timezone('UTC', (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) - (CAST(c8 AS TIMESTAMP) - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(at, "UTC") | explain
WITH rowan_1 AS (…t…)
SELECT c9 FROM rowan_1

-- case: t | select x = in_zone(at, "America/New_York") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN timezone('America/New_York', timezone('UTC', (c9 - (timezone('America/New_York', timezone('UTC', (c9 - INTERVAL '1' DAY))) - (c9 - INTERVAL '1' DAY))))) <> c9 AND timezone('America/New_York', timezone('UTC', (c9 - (timezone('America/New_York', timezone('UTC', (c9 + INTERVAL '1' DAY))) - (c9 + INTERVAL '1' DAY))))) = c9 THEN (c9 - (timezone('America/New_York', timezone('UTC', (c9 + INTERVAL '1' DAY))) - (c9 + INTERVAL '1' DAY))) ELSE (c9 - (timezone('America/New_York', timezone('UTC', (c9 - INTERVAL '1' DAY))) - (c9 - INTERVAL '1' DAY))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(instant, "UTC") | explain
WITH rowan_1 AS (…t…)
SELECT c12 FROM rowan_1

-- case: t | select x = in_zone(instant, "America/New_York") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c12 AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(in_zone(instant, "Europe/Paris"), "UTC") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c12 AS TIMESTAMP) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = in_zone(in_zone(instant, "Europe/Paris"), "America/New_York") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c12 AS TIMESTAMP) AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(i, 20) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST((c2 // NULLIF(BIGINT '20', 0)) - CASE WHEN sign((c2 % CASE BIGINT '20' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '20', 0) END)) * sign(BIGINT '20') < 0 THEN 1 ELSE 0 END AS BIGINT) * BIGINT '20' AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(i, 0.5) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(CAST((CAST(replace(CAST(CAST(CAST(c2 AS DECIMAL(38, 1)) AS DECIMAL(38, 1)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('0.5' AS DECIMAL(1, 1)) AS DECIMAL(38, 1)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(CAST(c2 AS DECIMAL(38, 1)) AS DECIMAL(38, 1)) % NULLIF(CAST(CAST('0.5' AS DECIMAL(1, 1)) AS DECIMAL(38, 1)), 0))) * sign(CAST(CAST('0.5' AS DECIMAL(1, 1)) AS DECIMAL(38, 1))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS DECIMAL(38, 0)) * CAST(CAST('0.5' AS DECIMAL(1, 1)) AS DECIMAL(38, 1)) AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(d, 20) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(CAST((CAST(replace(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('20.00' AS DECIMAL(4, 2)) AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('20.00' AS DECIMAL(4, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('20.00' AS DECIMAL(4, 2)) AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS DECIMAL(38, 0)) * BIGINT '20' AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(d, 0.5) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(CAST((CAST(replace(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST(NULLIF(CAST(CAST('0.50' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0) AS VARCHAR), '.', '') AS HUGEINT)) - CASE WHEN sign((CAST(c3 AS DECIMAL(38, 2)) % NULLIF(CAST(CAST('0.50' AS DECIMAL(2, 2)) AS DECIMAL(38, 2)), 0))) * sign(CAST(CAST('0.50' AS DECIMAL(2, 2)) AS DECIMAL(38, 2))) < 0 THEN 1 ELSE 0 END AS DECIMAL(38, 0)) AS DECIMAL(38, 0)) * CAST(CAST('0.5' AS DECIMAL(1, 1)) AS DECIMAL(38, 1)) AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(f, 20) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (floor((c4 / CASE WHEN DOUBLE '20.0' <> 0 THEN DOUBLE '20.0' END)) * DOUBLE '20.0') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(f, 0.5) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (floor((c4 / CASE WHEN DOUBLE '0.5' <> 0 THEN DOUBLE '0.5' END)) * DOUBLE '0.5') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = bin(wait, hours(1)) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(BIGINT '3600000000' * CAST((c14 // NULLIF(BIGINT '3600000000', 0)) - CASE WHEN sign((c14 % CASE BIGINT '3600000000' WHEN -1 THEN 1 ELSE NULLIF(BIGINT '3600000000', 0) END)) * sign(BIGINT '3600000000') < 0 THEN 1 ELSE 0 END AS BIGINT) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(i, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c2 AS VARCHAR) || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(d, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR) || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(f, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(s, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c5 || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(b, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c7 AS VARCHAR) || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(day, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CAST(c8 AS VARCHAR) || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(at, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (regexp_replace(strftime(c9, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(instant, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((regexp_replace(strftime(c12, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') || 'Z') || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = concat(clock, "x") | explain
-- error: DuckDB can't write a time as text as Rowan does

-- case: t | select x = concat(wait, "x") | explain
-- error: DuckDB can't write a duration as text as Rowan does

-- case: t | select x = concat(j, "x") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END || 'x') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = log(f, 10) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 < 0 THEN DOUBLE 'NaN' WHEN c4 = 0 THEN DOUBLE '-Infinity' ELSE log10(c4) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = log(f, 2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 < 0 THEN DOUBLE 'NaN' WHEN c4 = 0 THEN DOUBLE '-Infinity' ELSE log2(c4) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = log(f, 3) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (CASE WHEN c4 < 0 THEN DOUBLE 'NaN' WHEN c4 = 0 THEN DOUBLE '-Infinity' ELSE ln(c4) END / DOUBLE '1.0986122886681098') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = least(i, d, f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT least(CAST(c2 AS DOUBLE), CAST(c3 AS DOUBLE), c4) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = trim(s, "xi -") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_replace(c5, '\A[\x{20}\x{2d}\x{69}\x{78}]+|[\x{20}\x{2d}\x{69}\x{78}]+\z', '', 'g') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = trim(s, "") | explain
WITH rowan_1 AS (…t…)
SELECT c5 FROM rowan_1

-- case: t | select x = slice(s, -3) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE substr(substr(c5, 1, CASE WHEN BIGINT '-1' < -length(c5) THEN 0 WHEN BIGINT '-1' < 0 THEN length(c5) + BIGINT '-1' + 1 WHEN BIGINT '-1' = 0 THEN 0 WHEN BIGINT '-1' > length(c5) THEN length(c5) + 1 ELSE BIGINT '-1' END), CASE WHEN BIGINT '-3' < -length(c5) THEN 1 WHEN BIGINT '-3' < 0 THEN length(c5) + BIGINT '-3' + 1 WHEN BIGINT '-3' = 0 THEN 1 WHEN BIGINT '-3' > length(c5) THEN length(c5) + 1 ELSE BIGINT '-3' END) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = slice(s, i, 4) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE substr(substr(c5, 1, CASE WHEN BIGINT '4' < -length(c5) THEN 0 WHEN BIGINT '4' < 0 THEN length(c5) + BIGINT '4' + 1 WHEN BIGINT '4' = 0 THEN 0 WHEN BIGINT '4' > length(c5) THEN length(c5) + 1 ELSE BIGINT '4' END), CASE WHEN c2 < -length(c5) THEN 1 WHEN c2 < 0 THEN length(c5) + c2 + 1 WHEN c2 = 0 THEN 1 WHEN c2 > length(c5) THEN length(c5) + 1 ELSE c2 END) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = starts_with(s, "a") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT starts_with(c5, 'a') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = starts_with(s, n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT starts_with(c5, c6) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = ends_with(s, "c") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ends_with(c5, 'c') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = contains(s, "%") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (strpos(c5, '%') > 0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = contains(s, n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (strpos(c5, c6) > 0) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = contains(s, "a+", regex: true) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_matches(c5, 'a+') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = replace(s, "'", "''") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT replace(c5, '''', CASE WHEN '''' = '' THEN substr('''''', 1, 0) ELSE '''''' END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = replace(s, n, s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT replace(c5, c6, CASE WHEN c6 = '' THEN substr(c5, 1, 0) ELSE c5 END) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = replace(s, r"([a-z])(\W)", "$2$1", regex: true) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_replace(c5, '([a-z])([^\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\x{200C}\x{200D}])', '\2\1', 'g') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = replace(s, "a*", "x", regex: true) | explain
-- error: DuckDB can't make this replacement as Rowan does

-- case: t | select x = replace(s, "a", n, regex: true) | explain
-- error: DuckDB can't make this replacement as Rowan does

-- case: t | select x = replace(s, "a", "$", regex: true) | explain
-- error: DuckDB can't make this replacement as Rowan does

-- case: t | select x = pad(i, 5, "0") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(CAST(c2 AS VARCHAR), '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN length(CAST(c2 AS VARCHAR)) >= 5 THEN CAST(c2 AS VARCHAR) ELSE rpad(lpad(CAST(c2 AS VARCHAR), CAST(length(CAST(c2 AS VARCHAR)) + (((5 - length(CAST(c2 AS VARCHAR))) * 2) // 2) AS INTEGER), '0'), 5, '0') END END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = pad(s, 4) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN length(c5) >= 4 THEN c5 ELSE rpad(lpad(c5, CAST(length(c5) + (((4 - length(c5)) * 2) // 2) AS INTEGER), ' '), 4, ' ') END END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = pad(s, 4, "*", side: "both") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN length(c5) >= 4 THEN c5 ELSE rpad(lpad(c5, CAST(length(c5) + (((4 - length(c5)) * 1) // 2) AS INTEGER), '*'), 4, '*') END END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = pad(s, 4, side: "right") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '\r\n|[\p{M}\p{Cf}\x{D4E}\x{E33}\x{EB3}\x{1100}-\x{11FF}\x{A960}-\x{A97F}\x{D7B0}-\x{D7FF}\x{FF9E}\x{FF9F}\x{1F1E6}-\x{1F1FF}\x{1F3FB}-\x{1F3FF}]') THEN error('it can''t count combined characters as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN length(c5) >= 4 THEN c5 ELSE rpad(lpad(c5, CAST(length(c5) + (((4 - length(c5)) * 0) // 2) AS INTEGER), ' '), 4, ' ') END END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = pad(s, 4, "e\u0301") | explain
-- error: DuckDB can't pad with a combined character as Rowan does

-- case: t | select x = concat(s, i, separator: "-") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c5 || '-' || CAST(c2 AS VARCHAR)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f"{s}: {i}" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ('' || c5 || ': ' || CAST(c2 AS VARCHAR) || '') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = f"{d as number(1)}" | explain
-- error: DuckDB can't compute `format` of a decimal as Rowan does

-- case: t | select x = matches(s, r"^\w+$") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '[\n-\r\x{85}\x{2028}\x{2029}]\z') THEN error('it can''t match this pattern against one of the texts as Rowan does; `collect` brings the table into memory, where this works') ELSE regexp_matches(c5, '^[\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\x{200C}\x{200D}]+$') END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = matches(s, r"(?i)^Ass") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '[ßẞ]') THEN error('it can''t match this pattern against one of the texts as Rowan does; `collect` brings the table into memory, where this works') ELSE regexp_matches(c5, '(?i)^Ass') END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = matches(s, r"e.\.\b[\d\s-]\D\t") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c5, '[^\x00-\x7F]') THEN error('it can''t match this pattern against one of the texts as Rowan does; `collect` brings the table into memory, where this works') ELSE regexp_matches(c5, 'e[^\n-\r\x{85}\x{2028}\x{2029}]\x{2e}\b[\p{Nd}\t-\r\x{85}\p{Z}-][^\p{Nd}]\t') END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = matches(s, "a(?=b)") | explain
-- error: DuckDB can't match "a(?=b)" as Rowan does

-- case: t | select x = matches(s, r"(a)\1") | explain
-- error: DuckDB can't match "(a)\\1" as Rowan does

-- case: t | select x = matches(s, r"\p{L}") | explain
-- error: DuckDB can't match "\\p{L}" as Rowan does

-- case: t | select x = matches(s, "a++") | explain
-- error: DuckDB can't match "a++" as Rowan does

-- case: t | select x = matches(s, "(?i)ß") | explain
-- error: DuckDB can't match "(?i)ß" as Rowan does

-- case: t | select x = matches(s, "[[:alpha:]]") | explain
-- error: DuckDB can't match "[[:alpha:]]" as Rowan does

-- case: t | select x = extract(s, r"(\d+)") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_extract_all(c5, '([\p{Nd}]+)', 1)[1] AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = extract(s, r"[a-z]+\s") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_extract_all(c5, '[a-z]+[\t-\r\x{85}\p{Z}]', 0)[1] AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = extract(s, "(a)(b)", 2) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_extract_all(c5, '(a)(b)', 2)[1] AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = split(s, ",") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ('[' || array_to_string(list_transform(split(c5, ','), lambda part: CAST(to_json(part) AS VARCHAR)), ',') || ']') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = split(s, n) | explain
-- error: DuckDB can't `split` without a fixed separator as Rowan does

-- case: t | select x = split(s, "") | explain
-- error: DuckDB can't `split` without a fixed separator as Rowan does

-- case: t | select x = split(s, " ")[2] | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN length(c5) - length(replace(c5, ' ', '')) >= 1 THEN split_part(c5, ' ', 2) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j[1] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(list_extract(CAST(json_extract(CASE WHEN starts_with(c10, '[') THEN c10 END, '$[*]') AS VARCHAR[]), NULLIF(BIGINT '1', 0)), 'null') END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(list_extract(CAST(json_extract(CASE WHEN starts_with(c10, '[') THEN c10 END, '$[*]') AS VARCHAR[]), NULLIF(BIGINT '1', 0)), 'null') END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j[-1] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(list_extract(CAST(json_extract(CASE WHEN starts_with(c10, '[') THEN c10 END, '$[*]') AS VARCHAR[]), NULLIF(BIGINT '-1', 0)), 'null') END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(list_extract(CAST(json_extract(CASE WHEN starts_with(c10, '[') THEN c10 END, '$[*]') AS VARCHAR[]), NULLIF(BIGINT '-1', 0)), 'null') END AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j[i] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(list_extract(CAST(json_extract(CASE WHEN starts_with(c10, '[') THEN c10 END, '$[*]') AS VARCHAR[]), NULLIF(c2, 0)), 'null') END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BOOLEAN) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = r["a"] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c11, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(CAST(json_extract(CASE WHEN starts_with(c11, '{') THEN c11 END, '/' || replace(replace('a', '~', '~0'), '/', '~1')) AS VARCHAR), 'null') END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT json_extract_string(CASE WHEN regexp_matches(c11, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(CAST(json_extract(CASE WHEN starts_with(c11, '{') THEN c11 END, '/' || replace(replace('a', '~', '~0'), '/', '~1')) AS VARCHAR), 'null') END, '$') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = r[s] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(c11, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE NULLIF(CAST(json_extract(CASE WHEN starts_with(c11, '{') THEN c11 END, '/' || replace(replace(c5, '~', '~0'), '/', '~1')) AS VARCHAR), 'null') END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BOOLEAN) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = j[null] | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS VARCHAR) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY CASE WHEN CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c20, '^[-0-9]') THEN TRY_CAST(c20 AS DOUBLE) END, TRY_CAST(c20 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c20, '[^ -/:-~]') THEN lower(c20) WHEN NOT regexp_matches(c20, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c20), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c20), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BOOLEAN) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = [i, id] | explain
-- error: DuckDB can't compute `collection` of an integer as Rowan does

-- case: t | select x = {a: i} | explain
-- error: DuckDB can't compute `collection` of an integer as Rowan does

-- case: t | select x = date(2024, 2, i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (CAST(BIGINT '2024' AS VARCHAR) || '-' || CAST(BIGINT '2' AS VARCHAR) || '-' || CAST(c2 AS VARCHAR)) IS NOT NULL THEN coalesce(CASE WHEN BIGINT '2024' BETWEEN 1 AND 9999 AND BIGINT '2' > 0 AND c2 > 0 THEN try(make_date(BIGINT '2024', BIGINT '2', c2)) END, CAST(error('"' || CAST((CAST(BIGINT '2024' AS VARCHAR) || '-' || CAST(BIGINT '2' AS VARCHAR) || '-' || CAST(c2 AS VARCHAR)) AS VARCHAR) || '" is not a date; `errors: null` turns such values into null') AS DATE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(2024, 2, i, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (CAST(BIGINT '2024' AS VARCHAR) || '-' || CAST(BIGINT '2' AS VARCHAR) || '-' || CAST(c2 AS VARCHAR)) IS NOT NULL THEN coalesce(CASE WHEN BIGINT '2024' BETWEEN 1 AND 9999 AND BIGINT '2' > 0 AND c2 > 0 THEN try(make_date(BIGINT '2024', BIGINT '2', c2)) END, CAST(NULL AS DATE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(i) | explain
WITH rowan_1 AS (…t…)
SELECT c2 FROM rowan_1

-- case: t | select x = integer(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN CAST(c3 AS DECIMAL(38, 2)) = floor(CAST(c3 AS DECIMAL(38, 2))) THEN TRY_CAST(CAST(c3 AS DECIMAL(38, 2)) AS BIGINT) END, CAST(error('"' || CAST(c3 AS VARCHAR) || '" is not an integer; `errors: null` turns such values into null') AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 IS NOT NULL THEN coalesce(CASE WHEN c4 = floor(c4) THEN TRY_CAST(c4 AS BIGINT) END, CAST(error('"' || CAST(c4 AS VARCHAR) || '" is not an integer; `errors: null` turns such values into null') AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]+)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS BIGINT) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as an integer as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS BIGINT) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not an integer; `errors: null` turns such values into null') AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c7 AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]+)\z') THEN TRY_CAST(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS BIGINT) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as an integer as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS BIGINT) END END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not an integer; `errors: null` turns such values into null') AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(d) | explain
WITH rowan_1 AS (…t…)
SELECT c3 FROM rowan_1

-- case: t | select x = decimal(f) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(length(regexp_extract(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)), 0) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 1))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(n) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(length(regexp_extract(c6, '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)), 0) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 2)) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 2)) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 2))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c7 AS BIGINT) AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(j) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(length(regexp_extract(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)), 0) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 0)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 0)) END END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 0))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS DECIMAL(38, 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DOUBLE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c3 AS DOUBLE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(f) | explain
WITH rowan_1 AS (…t…)
SELECT c4 FROM rowan_1

-- case: t | select x = float(n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DOUBLE) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?(0[xX]|[iI][nN][fF]|[sS]?[nN][aA][nN]).*)\z') THEN error('it can''t read one of the texts as a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DOUBLE) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a float; `errors: null` turns such values into null') AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c7 AS BIGINT) AS DOUBLE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DOUBLE) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?(0[xX]|[iI][nN][fF]|[sS]?[nN][aA][nN]).*)\z') THEN error('it can''t read one of the texts as a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DOUBLE) END END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not a float; `errors: null` turns such values into null') AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS DOUBLE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(n) | explain
WITH rowan_1 AS (…t…)
SELECT c6 FROM rowan_1

-- case: t | select x = text(b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c7 AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c8 AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT regexp_replace(strftime(c9, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (regexp_replace(strftime(c12, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') || 'Z') AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(clock) | explain
-- error: DuckDB can't write a time as text as Rowan does

-- case: t | select x = text(wait) | explain
-- error: DuckDB can't write a duration as text as Rowan does

-- case: t | select x = text(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = text(in_zone(instant, "Europe/Paris")) | explain
-- error: DuckDB can't write a datetime with a time zone as text as Rowan does

-- case: t | select x = text(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c2 <= BIGINT '0') AND (c2 >= BIGINT '0'))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c3 <= CAST('0.00' AS DECIMAL(2, 2))) AND (c3 >= CAST('0.00' AS DECIMAL(2, 2))))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c4 <= DOUBLE '0.0') AND (c4 >= DOUBLE '0.0'))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE lower(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g')) WHEN '0' THEN FALSE WHEN '1' THEN TRUE WHEN 'f' THEN FALSE WHEN 'false' THEN FALSE WHEN 'n' THEN FALSE WHEN 'no' THEN FALSE WHEN 't' THEN TRUE WHEN 'true' THEN TRUE WHEN 'y' THEN TRUE WHEN 'yes' THEN TRUE END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a boolean; `errors: null` turns such values into null') AS BOOLEAN)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(b) | explain
WITH rowan_1 AS (…t…)
SELECT c7 FROM rowan_1

-- case: t | select x = boolean(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE lower(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g')) WHEN '0' THEN FALSE WHEN '1' THEN TRUE WHEN 'f' THEN FALSE WHEN 'false' THEN FALSE WHEN 'n' THEN FALSE WHEN 'no' THEN FALSE WHEN 't' THEN TRUE WHEN 'true' THEN TRUE WHEN 'y' THEN TRUE WHEN 'yes' THEN TRUE END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not a boolean; `errors: null` turns such values into null') AS BOOLEAN)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BOOLEAN) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(n) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(substr(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 1, 10) AS DATE) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a date as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DATE) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a date; `errors: null` turns such values into null') AS DATE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(day) | explain
WITH rowan_1 AS (…t…)
SELECT c8 FROM rowan_1

-- case: t | select x = date(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c9 AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c12 AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(j) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(substr(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 1, 10) AS DATE) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a date as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DATE) END END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not a date; `errors: null` turns such values into null') AS DATE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP))) AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS DATE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time(n) | explain
-- error: DuckDB can't read a time from text as Rowan does

-- case: t | select x = time(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((epoch_us(c9) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((epoch_us(c12) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time(clock) | explain
WITH rowan_1 AS (…t…)
SELECT c13 FROM rowan_1

-- case: t | select x = time(j) | explain
-- error: DuckDB can't read a time from text as Rowan does

-- case: t | select x = time(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((epoch_us(timezone('Europe/Paris', timezone('UTC', CAST(c12 AS TIMESTAMP)))) % 86400000000 + 86400000000) % 86400000000) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(n) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(regexp_matches(c6, '[0-9]:[0-9:.]+ ?([Zz]|UTC|[+-][0-9:]+)\s*$') AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(replace(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 'T', ' ') AS TIMESTAMP) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a datetime as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS TIMESTAMP) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a datetime; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c8 AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(at) | explain
WITH rowan_1 AS (…t…)
SELECT c9 FROM rowan_1

-- case: t | select x = datetime(instant) | explain
WITH rowan_1 AS (…t…)
SELECT c12 FROM rowan_1

-- case: t | select x = datetime(j) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(regexp_matches(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '[0-9]:[0-9:.]+ ?([Zz]|UTC|[+-][0-9:]+)\s*$') AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(replace(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 'T', ' ') AS TIMESTAMP) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a datetime as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS TIMESTAMP) END END, CAST(error('"' || CAST(CASE WHEN starts_with(c10, '"') THEN json_extract_string(c10, '$') ELSE c10 END AS VARCHAR) || '" is not a datetime; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(in_zone(instant, "Europe/Paris")) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c12 AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS TIMESTAMP) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = duration(n) | explain
-- error: DuckDB can't read a duration from text as Rowan does

-- case: t | select x = duration(wait) | explain
WITH rowan_1 AS (…t…)
SELECT c14 FROM rowan_1

-- case: t | select x = duration(j) | explain
-- error: DuckDB can't read a duration from text as Rowan does

-- case: t | select x = duration(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(d) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(f) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN isfinite(c4) THEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END ELSE CAST(to_json(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END) AS VARCHAR) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(n) | explain
-- error: DuckDB can't compute `json` of text as Rowan does

-- case: t | select x = json(b) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c7 AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(day) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(to_json(CAST(c8 AS VARCHAR)) AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(at) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(to_json(regexp_replace(strftime(c9, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g')) AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(instant) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(to_json((regexp_replace(strftime(c12, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') || 'Z')) AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = json(clock) | explain
-- error: DuckDB can't write a time as text as Rowan does

-- case: t | select x = json(wait) | explain
-- error: DuckDB can't write a duration as text as Rowan does

-- case: t | select x = json(j) | explain
WITH rowan_1 AS (…t…)
SELECT c10 FROM rowan_1

-- case: t | select x = json(in_zone(instant, "Europe/Paris")) | explain
-- error: DuckDB can't write a datetime with a time zone as text as Rowan does

-- case: t | select x = json(nothing) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(NULL AS VARCHAR) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(n, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]+)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS BIGINT) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as an integer as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS BIGINT) END END, CAST(NULL AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(d, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN CAST(c3 AS DECIMAL(38, 2)) = floor(CAST(c3 AS DECIMAL(38, 2))) THEN TRY_CAST(CAST(c3 AS DECIMAL(38, 2)) AS BIGINT) END, CAST(NULL AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = integer(f, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c4 IS NOT NULL THEN coalesce(CASE WHEN c4 = floor(c4) THEN TRY_CAST(c4 AS BIGINT) END, CAST(NULL AS BIGINT)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(n, errors: null) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(length(regexp_extract(c6, '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)), 0) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 2)) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 2)) END END, CAST(NULL AS DECIMAL(38, 2))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(d, errors: null) | explain
WITH rowan_1 AS (…t…)
SELECT c3 FROM rowan_1

-- case: t | select x = decimal(f, errors: null) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(length(regexp_extract(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '^\s*[+-]?[0-9]*\.([0-9]{1,38})\s*$', 1)), 0) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(NULL AS DECIMAL(38, 1))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(n, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DOUBLE) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?(0[xX]|[iI][nN][fF]|[sS]?[nN][aA][nN]).*)\z') THEN error('it can''t read one of the texts as a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DOUBLE) END END, CAST(NULL AS DOUBLE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(d, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c3 AS DOUBLE) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = float(f, errors: null) | explain
WITH rowan_1 AS (…t…)
SELECT c4 FROM rowan_1

-- case: t | select x = boolean(n, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE lower(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g')) WHEN '0' THEN FALSE WHEN '1' THEN TRUE WHEN 'f' THEN FALSE WHEN 'false' THEN FALSE WHEN 'n' THEN FALSE WHEN 'no' THEN FALSE WHEN 't' THEN TRUE WHEN 'true' THEN TRUE WHEN 'y' THEN TRUE WHEN 'yes' THEN TRUE END, CAST(NULL AS BOOLEAN)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(d, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c3 <= CAST('0.00' AS DECIMAL(2, 2))) AND (c3 >= CAST('0.00' AS DECIMAL(2, 2))))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = boolean(f, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (NOT ((c4 <= DOUBLE '0.0') AND (c4 >= DOUBLE '0.0'))) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(n, errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(substr(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 1, 10) AS DATE) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a date as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DATE) END END, CAST(NULL AS DATE)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = time(n, errors: null) | explain
-- error: DuckDB can't read a time from text as Rowan does

-- case: t | select x = datetime(n, errors: null) | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(regexp_matches(c6, '[0-9]:[0-9:.]+ ?([Zz]|UTC|[+-][0-9:]+)\s*$') AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 GROUP BY c20)
SELECT c20 FROM rowan_3 ORDER BY c20 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,6})?)?)\z') THEN TRY_CAST(replace(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), 'T', ' ') AS TIMESTAMP) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[0-9]{4}-[0-9]{2}-[0-9]{2}.+)\z') THEN error('it can''t read one of the texts as a datetime as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS TIMESTAMP) END END, CAST(NULL AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = duration(n, errors: null) | explain
-- error: DuckDB can't read a duration from text as Rowan does

-- case: t | select x = decimal(i, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(d, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c3 AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(f, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN regexp_matches(CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END) THEN 'NaN' ELSE CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END) THEN 'NaN' ELSE CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END) THEN 'NaN' ELSE CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END) THEN 'NaN' ELSE CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END) THEN 'NaN' ELSE CAST(CASE WHEN abs(c4) < DOUBLE '1000000000000000.0' THEN TRY_CAST(printf('%.14e', c4) AS DOUBLE) ELSE c4 END AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 1))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(n, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(error('"' || CAST(c6 AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 1))) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = decimal(b, 1) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(CAST(c7 AS BIGINT) AS DECIMAL(38, 1)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(i, unit: "s") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c2 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000000' AS DECIMAL(7, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000000' AS DECIMAL(7, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c2 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(i, unit: "ms") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c2 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000' AS DECIMAL(4, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000' AS DECIMAL(4, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c2 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(i, unit: "us") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c2 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1' AS DECIMAL(1, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1' AS DECIMAL(1, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c2 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(i, unit: "ns") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c2 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c2 AS DECIMAL(38, 0)) * CAST('0.001' AS DECIMAL(3, 3))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c2 AS DECIMAL(38, 0)) * CAST('0.001' AS DECIMAL(3, 3))) AS BIGINT)) END, CAST(error('"' || CAST(c2 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(d, unit: "s") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1000000' AS DECIMAL(7, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1000000' AS DECIMAL(7, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c3 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(d, unit: "ms") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1000' AS DECIMAL(4, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1000' AS DECIMAL(4, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c3 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(d, unit: "us") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1' AS DECIMAL(1, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c3 AS DECIMAL(38, 2)) * CAST('1' AS DECIMAL(1, 0))) AS BIGINT)) END, CAST(error('"' || CAST(c3 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(d, unit: "ns") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c3 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c3 AS DECIMAL(38, 2)) * CAST('0.001' AS DECIMAL(3, 3))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c3 AS DECIMAL(38, 2)) * CAST('0.001' AS DECIMAL(3, 3))) AS BIGINT)) END, CAST(error('"' || CAST(c3 AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(f, unit: "s") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END IS NOT NULL THEN coalesce(CASE WHEN round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1000000' AS DECIMAL(7, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1000000' AS DECIMAL(7, 0))) AS BIGINT)) END, CAST(error('"' || CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(f, unit: "ms") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END IS NOT NULL THEN coalesce(CASE WHEN round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1000' AS DECIMAL(4, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1000' AS DECIMAL(4, 0))) AS BIGINT)) END, CAST(error('"' || CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(f, unit: "us") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END IS NOT NULL THEN coalesce(CASE WHEN round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1' AS DECIMAL(1, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('1' AS DECIMAL(1, 0))) AS BIGINT)) END, CAST(error('"' || CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(f, unit: "ns") | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END IS NOT NULL THEN coalesce(CASE WHEN round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('0.001' AS DECIMAL(3, 3))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS DECIMAL(38, 6)) * CAST('0.001' AS DECIMAL(3, 3))) AS BIGINT)) END, CAST(error('"' || CAST(CASE WHEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 6)) ELSE CASE WHEN regexp_matches(regexp_replace(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 6)) END END, CAST(error('"' || CAST(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END AS VARCHAR) || '" is not a decimal; `errors: null` turns such values into null') AS DECIMAL(38, 6))) END AS VARCHAR) || '" is not a datetime with a time zone; `errors: null` turns such values into null') AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = datetime(i, unit: "s", errors: null) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN c2 IS NOT NULL THEN coalesce(CASE WHEN round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000000' AS DECIMAL(7, 0))) BETWEEN (-62135596800000000) AND 253402300799999999 THEN make_timestamp(CAST(round(CAST(c2 AS DECIMAL(38, 0)) * CAST('1000000' AS DECIMAL(7, 0))) AS BIGINT)) END, CAST(NULL AS TIMESTAMP)) END AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2

-- case: t | select x = date(n, format: "dd/MM/yyyy") | explain
-- error: DuckDB can't read text in a `format:` as Rowan does

-- case: t | select x = date(i, format: "yyyyMMdd") | explain
-- error: DuckDB can't read text in a `format:` as Rowan does

-- case: t | select x = text(day, format: "MMM") | explain
-- error: DuckDB can't compute `text` of a datetime as Rowan does

-- case: t | select x = text(d, format: "0.0%") | explain
-- error: DuckDB can't write text in a `format:` as Rowan does

-- case: t | select x = decimal(n, format: "#,##0.00") | explain
-- error: DuckDB can't read text in a `format:` as Rowan does

-- case: t | select x = boolean(s, format: "on/off") | explain
-- error: DuckDB can't read text in a `format:` as Rowan does

-- case: t | select x = text(b, format: "on/off") | explain
-- error: DuckDB can't write text in a `format:` as Rowan does

-- case: t | summarize x = count(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(c2) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(c4) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(c5) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count_distinct(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(DISTINCT c2) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count_distinct(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(DISTINCT c4) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count_distinct(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(DISTINCT c5) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = sum(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(sum(c2) AS BIGINT) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = sum(d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(sum(c3) AS DECIMAL(38, 2)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = sum(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(sum(c4) AS DOUBLE) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = sum(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c7 AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, CAST(sum(c20) AS BIGINT) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = sum(wait) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(sum(c14) AS BIGINT) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = mean(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, (CAST(sum(c2) AS DOUBLE) / NULLIF(count(c2), 0)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = mean(d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, (CAST(sum(c3) AS DOUBLE) / NULLIF(count(c3), 0)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = mean(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, (CAST(sum(c4) AS DOUBLE) / NULLIF(count(c4), 0)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = mean(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c7 AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, (CAST(sum(c20) AS DOUBLE) / NULLIF(count(c20), 0)) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = mean(wait) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, (CAST(sum(c14) AS DOUBLE) / NULLIF(count(c14), 0)) AS c20 FROM rowan_1 GROUP BY c1),
  rowan_3 AS (SELECT c1, CAST(round(c20) AS BIGINT) AS c21 FROM rowan_2)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = min(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c2) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c3) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c4) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min_by(c5, (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c7) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(day) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c8) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(at) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c9) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(instant) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c12) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(clock) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c13) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(wait) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c14) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = min(j) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min_by(c10, (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c2) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c3) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c4) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max_by(c5, (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c7) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(day) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c8) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(at) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c9) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(instant) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c12) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(clock) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c13) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(wait) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c14) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = max(j) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max_by(c10, (CASE WHEN regexp_matches(c10, '^(-|[0-9]+[.eE])') THEN error('it can''t compare numbers in JSON as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END END || chr(0) || c10)) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = first(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, min_by(c2, CASE WHEN c2 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = first(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c4, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, min_by(c4, CASE WHEN c4 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = first(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c5, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, min_by(c5, CASE WHEN c5 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = last(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, max_by(c2, CASE WHEN c2 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = last(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c4, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, max_by(c4, CASE WHEN c4 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = last(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c5, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, max_by(c5, CASE WHEN c5 IS NOT NULL THEN c20 END) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = any(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, max(c7) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = all(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, min(c7) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = list(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(c2 AS VARCHAR) ORDER BY c20) FILTER (WHERE c2 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c3, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(CAST(c3 AS DECIMAL(38, 2)) AS VARCHAR) ORDER BY c20) FILTER (WHERE c3 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c4, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CASE WHEN isfinite(c4) THEN CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END ELSE CAST(to_json(CASE WHEN regexp_matches(CAST(c4 AS VARCHAR), '^-?9\d{15}') THEN error('it can''t write so large a float as Rowan does; `collect` brings the table into memory, where this works') ELSE CASE WHEN isnan(c4) THEN 'NaN' ELSE CAST(c4 AS VARCHAR) END END) AS VARCHAR) END ORDER BY c20) FILTER (WHERE c4 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(s) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c5, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(to_json(c5) AS VARCHAR) ORDER BY c20) FILTER (WHERE c5 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c7, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(c7 AS VARCHAR) ORDER BY c20) FILTER (WHERE c7 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(day) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c8, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(to_json(CAST(c8 AS VARCHAR)) AS VARCHAR) ORDER BY c20) FILTER (WHERE c8 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(at) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c9, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(to_json(regexp_replace(strftime(c9, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g')) AS VARCHAR) ORDER BY c20) FILTER (WHERE c9 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(instant) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c12, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(CAST(to_json((regexp_replace(strftime(c12, '%Y-%m-%dT%H:%M:%S.%f'), '(\.000)?000$', '', 'g') || 'Z')) AS VARCHAR) ORDER BY c20) FILTER (WHERE c12 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = list(clock) by id | explain
-- error: DuckDB can't write a time as text as Rowan does

-- case: t | summarize x = list(wait) by id | explain
-- error: DuckDB can't write a duration as text as Rowan does

-- case: t | summarize x = list(j) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c10, row_number() OVER (PARTITION BY c1 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, ('[' || array_to_string(array_agg(c10 ORDER BY c20) FILTER (WHERE c10 IS NOT NULL), ',') || ']') AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = median(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c20, row_number() OVER (PARTITION BY c1 ORDER BY c20) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, c20, c21, count(c20) OVER (PARTITION BY c1) AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c1, CASE WHEN (((count(c20) - 1) * DOUBLE '0.5') - floor(((count(c20) - 1) * DOUBLE '0.5'))) = 0 OR min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) = coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) WHEN isfinite(coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) + (coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) * (((count(c20) - 1) * DOUBLE '0.5') - floor(((count(c20) - 1) * DOUBLE '0.5'))) ELSE min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) * (1 - (((count(c20) - 1) * DOUBLE '0.5') - floor(((count(c20) - 1) * DOUBLE '0.5')))) + coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END)) * (((count(c20) - 1) * DOUBLE '0.5') - floor(((count(c20) - 1) * DOUBLE '0.5'))) END AS c23 FROM rowan_4 GROUP BY c1)
SELECT c1, c23 FROM rowan_5 ORDER BY c1

-- case: t | summarize x = median(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c4, row_number() OVER (PARTITION BY c1 ORDER BY c4) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c4, c20, count(c4) OVER (PARTITION BY c1) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, CASE WHEN (((count(c4) - 1) * DOUBLE '0.5') - floor(((count(c4) - 1) * DOUBLE '0.5'))) = 0 OR min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END) = coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN c4 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) THEN min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END) WHEN isfinite(coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN c4 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) THEN min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END) + (coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN c4 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) * (((count(c4) - 1) * DOUBLE '0.5') - floor(((count(c4) - 1) * DOUBLE '0.5'))) ELSE min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END) * (1 - (((count(c4) - 1) * DOUBLE '0.5') - floor(((count(c4) - 1) * DOUBLE '0.5')))) + coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN c4 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c4 END)) * (((count(c4) - 1) * DOUBLE '0.5') - floor(((count(c4) - 1) * DOUBLE '0.5'))) END AS c22 FROM rowan_3 GROUP BY c1)
SELECT c1, c22 FROM rowan_4 ORDER BY c1

-- case: t | summarize x = median(day) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c8, row_number() OVER (PARTITION BY c1 ORDER BY c8) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c8, c20, count(c8) OVER (PARTITION BY c1) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, (DATE '1970-01-01' + CAST((min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END) + CAST(floor((coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN date_diff('day', DATE '1970-01-01', c8) END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END)) * (((count(c8) - 1) * DOUBLE '0.5') - floor(((count(c8) - 1) * DOUBLE '0.5')))) AS BIGINT)) AS INTEGER)) AS c22 FROM rowan_3 GROUP BY c1)
SELECT c1, c22 FROM rowan_4 ORDER BY c1

-- case: t | summarize x = median(at) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c9, row_number() OVER (PARTITION BY c1 ORDER BY c9) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c9, c20, count(c9) OVER (PARTITION BY c1) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, make_timestamp(CAST((min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN epoch_us(c9) END) + CAST(floor((coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN epoch_us(c9) END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN epoch_us(c9) END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN epoch_us(c9) END)) * (((count(c9) - 1) * DOUBLE '0.5') - floor(((count(c9) - 1) * DOUBLE '0.5')))) AS BIGINT)) AS BIGINT)) AS c22 FROM rowan_3 GROUP BY c1)
SELECT c1, c22 FROM rowan_4 ORDER BY c1

-- case: t | summarize x = median(wait) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c14, row_number() OVER (PARTITION BY c1 ORDER BY c14) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c14, c20, count(c14) OVER (PARTITION BY c1) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, CAST((min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c14 END) + CAST(floor((coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 2 THEN c14 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c14 END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.5')) + 1 THEN c14 END)) * (((count(c14) - 1) * DOUBLE '0.5') - floor(((count(c14) - 1) * DOUBLE '0.5')))) AS BIGINT)) AS BIGINT) AS c22 FROM rowan_3 GROUP BY c1)
SELECT c1, c22 FROM rowan_4 ORDER BY c1

-- case: t | summarize x = stddev(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, CASE WHEN count(CASE WHEN c20 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) THEN c20 END) < count(CASE WHEN c20 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(stddev_samp(CASE WHEN isfinite(c20) THEN c20 END)) THEN stddev_samp(CASE WHEN isfinite(c20) THEN c20 END) ELSE DOUBLE 'Infinity' END AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = stddev(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CASE WHEN count(CASE WHEN c4 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c4) THEN c4 END) < count(CASE WHEN c4 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(stddev_samp(CASE WHEN isfinite(c4) THEN c4 END)) THEN stddev_samp(CASE WHEN isfinite(c4) THEN c4 END) ELSE DOUBLE 'Infinity' END AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = variance(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, CASE WHEN count(CASE WHEN c20 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) THEN c20 END) < count(CASE WHEN c20 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(var_samp(CASE WHEN isfinite(c20) THEN c20 END)) THEN var_samp(CASE WHEN isfinite(c20) THEN c20 END) ELSE DOUBLE 'Infinity' END AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = variance(f) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CASE WHEN count(CASE WHEN c4 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c4) THEN c4 END) < count(CASE WHEN c4 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(var_samp(CASE WHEN isfinite(c4) THEN c4 END)) THEN var_samp(CASE WHEN isfinite(c4) THEN c4 END) ELSE DOUBLE 'Infinity' END AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = quantile(d, 0.9) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c3 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c20, row_number() OVER (PARTITION BY c1 ORDER BY c20) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, c20, c21, count(c20) OVER (PARTITION BY c1) AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c1, CASE WHEN (((count(c20) - 1) * DOUBLE '0.9') - floor(((count(c20) - 1) * DOUBLE '0.9'))) = 0 OR min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END) = coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END) WHEN isfinite(coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END) + (coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) * (((count(c20) - 1) * DOUBLE '0.9') - floor(((count(c20) - 1) * DOUBLE '0.9'))) ELSE min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END) * (1 - (((count(c20) - 1) * DOUBLE '0.9') - floor(((count(c20) - 1) * DOUBLE '0.9')))) + coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 2 THEN c20 END), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.9')) + 1 THEN c20 END)) * (((count(c20) - 1) * DOUBLE '0.9') - floor(((count(c20) - 1) * DOUBLE '0.9'))) END AS c23 FROM rowan_4 GROUP BY c1)
SELECT c1, c23 FROM rowan_5 ORDER BY c1

-- case: t | summarize x = quantile(wait, 0.9) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c14, row_number() OVER (PARTITION BY c1 ORDER BY c14) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c14, c20, count(c14) OVER (PARTITION BY c1) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, CAST((min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.9')) + 1 THEN c14 END) + CAST(floor((coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.9')) + 2 THEN c14 END), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.9')) + 1 THEN c14 END)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.9')) + 1 THEN c14 END)) * (((count(c14) - 1) * DOUBLE '0.9') - floor(((count(c14) - 1) * DOUBLE '0.9')))) AS BIGINT)) AS BIGINT) AS c22 FROM rowan_3 GROUP BY c1)
SELECT c1, c22 FROM rowan_4 ORDER BY c1

-- case: t | summarize x = count() by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(*) AS c20 FROM rowan_1 GROUP BY c1)
SELECT c1, c20 FROM rowan_2 ORDER BY c1

-- case: t | summarize x = count(where: b) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CASE WHEN c7 THEN TRUE ELSE CAST(NULL AS BOOLEAN) END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, count(c20) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = sum(d, where: i > 0) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CASE WHEN (c2 > BIGINT '0') THEN c3 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, CAST(sum(c20) AS DECIMAL(38, 2)) AS c21 FROM rowan_2 GROUP BY c1)
SELECT c1, c21 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = correlation(i, d) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(c2 AS DOUBLE) AS c20, CAST(c3 AS DOUBLE) AS c21 FROM rowan_1),
  rowan_3 AS (SELECT c1, CASE WHEN count(CASE WHEN c20 IS NOT NULL AND c21 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END) < count(CASE WHEN c20 IS NOT NULL AND c21 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(corr(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END, CASE WHEN isfinite(c20) AND isfinite(c21) THEN c21 END)) THEN corr(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END, CASE WHEN isfinite(c20) AND isfinite(c21) THEN c21 END) ELSE NULL END AS c22 FROM rowan_2 GROUP BY c1)
SELECT c1, c22 FROM rowan_3 ORDER BY c1

-- case: t | summarize x = sum(d) / sum(i) by id | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, CAST(sum(c3) AS DECIMAL(38, 2)) AS c20, CAST(sum(c2) AS BIGINT) AS c21 FROM rowan_1 GROUP BY c1),
  rowan_3 AS (SELECT c1, (CAST(c20 AS DOUBLE) / CASE WHEN CAST(c21 AS DOUBLE) <> 0 THEN CAST(c21 AS DOUBLE) END) AS c22 FROM rowan_2)
SELECT c1, c22 FROM rowan_3 ORDER BY c1

-- case: t | derive x = count(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, count(c2) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = count_distinct(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c7, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY c2) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, coalesce(max(CASE WHEN c2 IS NOT NULL THEN c20 END) OVER (PARTITION BY c7), 0) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = sum(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, CAST(sum(c2) OVER (PARTITION BY c7) AS BIGINT) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = mean(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, (CAST(sum(c2) OVER (PARTITION BY c7) AS DOUBLE) / NULLIF(count(c2) OVER (PARTITION BY c7), 0)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = min(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, min(c2) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = min(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, min_by(c5, (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = max(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, max(c2) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = max(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, max_by(c5, (CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = first(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c7, c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, min_by(c2, CASE WHEN c2 IS NOT NULL THEN c20 END) OVER (PARTITION BY c7) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = last(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c7, c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, max_by(c2, CASE WHEN c2 IS NOT NULL THEN c20 END) OVER (PARTITION BY c7) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = any(b) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, max(c7) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = all(b) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, min(c7) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = list(i) by b | select x | explain
-- error: DuckDB can't make a `list` in every row as Rowan does

-- case: t | derive x = median(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c16, c17, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c16, c17, c20, row_number() OVER (PARTITION BY c7 ORDER BY c20) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c7, c16, c17, c20, c21, count(c20) OVER (PARTITION BY c7) AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c16, c17, CASE WHEN (((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5') - floor(((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5'))) = 0 OR min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7) = coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END) OVER (PARTITION BY c7), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7) WHEN isfinite(coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END) OVER (PARTITION BY c7), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) THEN min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7) + (coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END) OVER (PARTITION BY c7), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) - min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) * (((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5') - floor(((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5'))) ELSE min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7) * (1 - (((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5') - floor(((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5')))) + coalesce(min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 2 THEN c20 END) OVER (PARTITION BY c7), min(CASE WHEN c21 = floor(((c22 - 1) * DOUBLE '0.5')) + 1 THEN c20 END) OVER (PARTITION BY c7)) * (((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5') - floor(((count(c20) OVER (PARTITION BY c7) - 1) * DOUBLE '0.5'))) END AS c23 FROM rowan_4)
SELECT c23 FROM rowan_5 ORDER BY c16, c17

-- case: t | derive x = stddev(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c16, c17, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN count(CASE WHEN c20 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7) < count(CASE WHEN c20 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) THEN DOUBLE 'NaN' WHEN NOT isnan(stddev_samp(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7)) THEN stddev_samp(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7) ELSE DOUBLE 'Infinity' END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = variance(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c16, c17, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN count(CASE WHEN c20 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7) < count(CASE WHEN c20 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) THEN DOUBLE 'NaN' WHEN NOT isnan(var_samp(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7)) THEN var_samp(CASE WHEN isfinite(c20) THEN c20 END) OVER (PARTITION BY c7) ELSE DOUBLE 'Infinity' END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = rank(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY c2) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c2 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = rank(d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY c3) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c3 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = rank(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c4, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY c4) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c4 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = rank(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c5) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c5 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = rank(wait) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c14, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY c14) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c14 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = dense_rank(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY c2) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c2 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = dense_rank(d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY c3) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c3 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = dense_rank(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c4, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY c4) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c4 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = dense_rank(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c5) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c5 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = dense_rank(wait) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c14, c16, c17, dense_rank() OVER (PARTITION BY c7 ORDER BY c14) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c14 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = lag(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lag(c2, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lag(d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lag(c3, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lag(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lag(c4, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lag(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lag(c5, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lag(wait) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lag(c14, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lead(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lead(c2, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lead(d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lead(c3, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lead(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lead(c4, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lead(s) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lead(c5, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = lead(wait) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, lead(c14, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = running_sum(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, sum(c2) OVER (PARTITION BY c7 ORDER BY c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CAST(c20 AS BIGINT) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = running_sum(d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, sum(c3) OVER (PARTITION BY c7 ORDER BY c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CAST(c20 AS DECIMAL(38, 2)) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = running_sum(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, sum(c4) OVER (PARTITION BY c7 ORDER BY c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CAST(c20 AS DOUBLE) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = running_sum(wait) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, sum(c14) OVER (PARTITION BY c7 ORDER BY c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CAST(c20 AS BIGINT) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = max(f) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, max(c4) OVER (PARTITION BY c7) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = quantile(f, 0.25) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c4, c7, c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY c4) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c4, c7, c16, c17, c20, count(c4) OVER (PARTITION BY c7) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, CASE WHEN (((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25') - floor(((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25'))) = 0 OR min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7) = coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 2 THEN c4 END) OVER (PARTITION BY c7), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) THEN min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7) WHEN isfinite(coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 2 THEN c4 END) OVER (PARTITION BY c7), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) THEN min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7) + (coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 2 THEN c4 END) OVER (PARTITION BY c7), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) - min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) * (((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25') - floor(((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25'))) ELSE min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7) * (1 - (((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25') - floor(((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25')))) + coalesce(min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 2 THEN c4 END) OVER (PARTITION BY c7), min(CASE WHEN c20 = floor(((c21 - 1) * DOUBLE '0.25')) + 1 THEN c4 END) OVER (PARTITION BY c7)) * (((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25') - floor(((count(c4) OVER (PARTITION BY c7) - 1) * DOUBLE '0.25'))) END AS c22 FROM rowan_3)
SELECT c22 FROM rowan_4 ORDER BY c16, c17

-- case: t | derive x = correlation(i, d) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c16, c17, CAST(c2 AS DOUBLE) AS c20, CAST(c3 AS DOUBLE) AS c21 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN count(CASE WHEN c20 IS NOT NULL AND c21 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END) OVER (PARTITION BY c7) < count(CASE WHEN c20 IS NOT NULL AND c21 IS NOT NULL THEN 1 END) OVER (PARTITION BY c7) THEN DOUBLE 'NaN' WHEN NOT isnan(corr(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END, CASE WHEN isfinite(c20) AND isfinite(c21) THEN c21 END) OVER (PARTITION BY c7)) THEN corr(CASE WHEN isfinite(c20) AND isfinite(c21) THEN c20 END, CASE WHEN isfinite(c20) AND isfinite(c21) THEN c21 END) OVER (PARTITION BY c7) ELSE NULL END AS c22 FROM rowan_2)
SELECT c22 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = row_number() by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = row_number(desc: true) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY c16 DESC NULLS FIRST, c17 DESC NULLS FIRST, c16, c17) AS c21 FROM rowan_1)
SELECT c21 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = row_number(order: s, desc: true) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, row_number() OVER (PARTITION BY c7 ORDER BY CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END DESC, c5 DESC, c16, c17) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 ORDER BY c16, c17

-- case: t | derive x = rank(i, desc: true) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c16, c17, rank() OVER (PARTITION BY c7 ORDER BY c2 DESC) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CASE WHEN c2 IS NOT NULL THEN c20 END AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = lag(i, 2, order: day, default: 0) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c7, c8, c16, c17, BIGINT '0' AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c8, c16, c17, c20, lag(c2, 2) OVER (PARTITION BY c7 ORDER BY c8, c16, c17) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c20, c21, lag(TRUE, 2) OVER (PARTITION BY c7 ORDER BY c8, c16, c17) AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c16, c17, CASE WHEN c22 THEN c21 ELSE c20 END AS c23 FROM rowan_4)
SELECT c23 FROM rowan_5 ORDER BY c16, c17

-- case: t | derive x = lead(s, 2, desc: true, default: "none") by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, c7, c16, c17, 'none' AS c21 FROM rowan_1),
  rowan_3 AS (SELECT c7, c16, c17, c21, lead(c5, 2) OVER (PARTITION BY c7 ORDER BY c16 DESC NULLS FIRST, c17 DESC NULLS FIRST, c16, c17) AS c22 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c21, c22, lead(TRUE, 2) OVER (PARTITION BY c7 ORDER BY c16 DESC NULLS FIRST, c17 DESC NULLS FIRST, c16, c17) AS c23 FROM rowan_3),
  rowan_5 AS (SELECT c16, c17, CASE WHEN c23 THEN c22 ELSE c21 END AS c24 FROM rowan_4)
SELECT c24 FROM rowan_5 ORDER BY c16, c17

-- case: t | derive x = running_sum(d, order: day) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, sum(c3) OVER (PARTITION BY c7 ORDER BY c8, c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, CAST(c20 AS DECIMAL(38, 2)) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = moving_mean(f, 2) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c16, c17, avg(c4) OVER (PARTITION BY c7 ORDER BY c16, c17 ROWS 1 PRECEDING) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, c20, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, CASE WHEN c21 >= 2 THEN c20 END AS c22 FROM rowan_3)
SELECT c22 FROM rowan_4 ORDER BY c16, c17

-- case: t | derive x = moving_mean(i, 3, order: day, desc: true) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, c8, c16, c17, CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c8, c16, c17, avg(c20) OVER (PARTITION BY c7 ORDER BY c8 DESC, c16, c17 ROWS 2 PRECEDING) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c21, row_number() OVER (PARTITION BY c7 ORDER BY c8 DESC, c16, c17) AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c16, c17, CASE WHEN c22 >= 3 THEN c21 END AS c23 FROM rowan_4)
SELECT c23 FROM rowan_5 ORDER BY c16, c17

-- case: t | derive x = i / sum(i) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c16, c17, CAST(sum(c2) OVER (PARTITION BY c7) AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, (CAST(c2 AS DOUBLE) / CASE WHEN CAST(c20 AS DOUBLE) <> 0 THEN CAST(c20 AS DOUBLE) END) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 ORDER BY c16, c17

-- case: t | derive x = lag(i - mean(i)) by b | select x | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c7, c16, c17, (CAST(sum(c2) OVER (PARTITION BY c7) AS DOUBLE) / NULLIF(count(c2) OVER (PARTITION BY c7), 0)) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c16, c17, (CAST(c2 AS DOUBLE) - c20) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, lag(c21, 1) OVER (PARTITION BY c7 ORDER BY c16, c17) AS c22 FROM rowan_3)
SELECT c22 FROM rowan_4 ORDER BY c16, c17

-- case: t | explain
WITH rowan_1 AS (SELECT "id" AS c1, "i" AS c2, "d" AS c3, "f" AS c4, "s" AS c5, "n" AS c6, "b" AS c7, "day" AS c8, "at" AS c9, NULLIF(CAST(json("j") AS VARCHAR), 'null') AS c10, NULLIF(CAST(json("r") AS VARCHAR), 'null') AS c11, make_timestamp(epoch_us("instant")) AS c12, epoch_us(CAST("clock" AS TIME)) AS c13, "wait" AS c14 FROM read_parquet(['FOLDER/t.parquet'], hive_partitioning = false)),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2

-- case: others | explain
WITH rowan_1 AS (SELECT "s" AS c1, "weight" AS c2 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false))
SELECT c1, c2 FROM rowan_1

-- case: query | explain
WITH rowan_1 AS (SELECT "s" AS c1, "weight" AS c2 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false))
SELECT c1, c2 FROM rowan_1

-- case: t | where i > 0 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 WHERE (c2 > BIGINT '0'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | where i > mean(i) by b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, (CAST(sum(c2) OVER (PARTITION BY c7) AS DOUBLE) / NULLIF(count(c2) OVER (PARTITION BY c7), 0)) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE CASE WHEN CAST(c2 AS DOUBLE) = CAST(c20 AS DOUBLE) THEN CASE WHEN c2 IS NULL OR abs(CAST(c2 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c2 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c2 - TRY_CAST(CAST(c2 AS DOUBLE) AS BIGINT)) ELSE -1 END > 0 ELSE (CAST(c2 AS DOUBLE) > CAST(c20 AS DOUBLE)) END)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | delete where b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 WHERE (NOT (c7 AND c7 IS NOT NULL)))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | select i, d | explain
WITH rowan_1 AS (…t…)
SELECT c2, c3 FROM rowan_1

-- case: t | drop i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2

-- case: t | rename `a"; b` = s, c1 = i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2

-- case: t | derive x = i + 1, y = x * 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, CAST(c2 + BIGINT '1' AS BIGINT) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c20, CAST(c20 * BIGINT '2' AS BIGINT) AS c21 FROM rowan_3)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c20, c21 FROM rowan_4

-- case: t | update i = 0 where b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, CASE WHEN c7 THEN BIGINT '0' ELSE c2 END AS c20 FROM rowan_2)
SELECT c1, c20, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | cast i as text | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, CAST(c2 AS VARCHAR) AS c20 FROM rowan_2)
SELECT c1, c20, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | cast n as decimal, digits: 1, errors: null | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CASE WHEN (CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(NULL AS DECIMAL(38, 1))) END IS NULL) THEN c6 ELSE CAST(NULL AS VARCHAR) END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT count(c20) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c7, c8, c9, c10, c11, c12, c13, c14, c19, CASE WHEN c6 IS NOT NULL THEN coalesce(CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?[0-9]{1,19}(\.[0-9]{1,19})?)\z') THEN TRY_CAST(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g') AS DECIMAL(38, 1)) ELSE CASE WHEN regexp_matches(regexp_replace(c6, '\A[\x00- ]+|[\x00- ]+\z', '', 'g'), '\A(?:[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)\z') THEN error('it can''t read one of the texts as a decimal as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(NULL AS DECIMAL(38, 1)) END END, CAST(NULL AS DECIMAL(38, 1))) END AS c20 FROM rowan_2)
SELECT c1, c2, c3, c4, c5, c20, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | fill i with 0 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, CASE WHEN (c2 IS NULL) THEN BIGINT '0' ELSE c2 END AS c20 FROM rowan_2)
SELECT c1, c20, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | fill i down | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, last_value(c2 IGNORE NULLS) OVER ( ORDER BY c16, c17 ROWS UNBOUNDED PRECEDING) AS c20 FROM rowan_2)
SELECT c1, c20, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 ORDER BY c16, c17

-- case: t | fill i up by b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, last_value(c2 IGNORE NULLS) OVER (PARTITION BY c7 ORDER BY c16 DESC NULLS FIRST, c17 DESC NULLS FIRST, c16, c17 ROWS UNBOUNDED PRECEDING) AS c21 FROM rowan_2)
SELECT c1, c21, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 ORDER BY c16, c17

-- case: t | order s as ["b", "a"] | sort s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 ORDER BY CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END, CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c5, c16, c17

-- case: t | order s as ["b", "a"] | select x = s < "a", y = min(s), z = least(s, s) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, c16, c17, ((lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5) < (lpad(CAST(CASE WHEN 'a' = 'b' THEN 0 WHEN 'a' = 'a' THEN 1 WHEN 'a' IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches('a', '[^ -/:-~]') THEN lower('a') WHEN NOT regexp_matches('a', '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower('a'), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower('a'), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || 'a')) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c5, c16, c17, c20, min_by(c5, (lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)) OVER () AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c20, c21, substr(least((lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), strpos(least((lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5), (lpad(CAST(CASE WHEN c5 = 'b' THEN 0 WHEN c5 = 'a' THEN 1 WHEN c5 IS NOT NULL THEN 2 END AS VARCHAR), 10, '0') || CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END || chr(0) || c5)), chr(0)) + 1) AS c22 FROM rowan_3)
SELECT c20, c21, c22 FROM rowan_4 ORDER BY c16, c17

-- case: t | order i as [2, 1] | select x = i < 2, y = max(i) | sort y | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, c16, c17, CASE WHEN CASE WHEN c2 = BIGINT '2' THEN 0 WHEN c2 = BIGINT '1' THEN 1 WHEN c2 IS NOT NULL THEN 2 END = CASE WHEN BIGINT '2' = BIGINT '2' THEN 0 WHEN BIGINT '2' = BIGINT '1' THEN 1 WHEN BIGINT '2' IS NOT NULL THEN 2 END THEN (c2 < BIGINT '2') ELSE CASE WHEN c2 = BIGINT '2' THEN 0 WHEN c2 = BIGINT '1' THEN 1 WHEN c2 IS NOT NULL THEN 2 END < CASE WHEN BIGINT '2' = BIGINT '2' THEN 0 WHEN BIGINT '2' = BIGINT '1' THEN 1 WHEN BIGINT '2' IS NOT NULL THEN 2 END END AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c2, c16, c17, c20, row_number() OVER ( ORDER BY CASE WHEN c2 = BIGINT '2' THEN 0 WHEN c2 = BIGINT '1' THEN 1 WHEN c2 IS NOT NULL THEN 2 END, c2) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c20, max_by(c2, CASE WHEN c2 IS NOT NULL THEN c21 END) OVER () AS c22 FROM rowan_3)
SELECT c20, c22 FROM rowan_4 ORDER BY CASE WHEN c22 = BIGINT '2' THEN 0 WHEN c22 = BIGINT '1' THEN 1 WHEN c22 IS NOT NULL THEN 2 END, c22, c16, c17

-- case: t | order i as [2, 1] | select x = least(i, i) | explain
-- error: DuckDB can't compare values by their own `order` as Rowan does

-- case: t | head 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 LIMIT 2)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | head 1 by b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE (c20 <= BIGINT '1'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | tail 2 | explain
-- sent:
WITH rowan_1 AS (…t…)
SELECT count(*) FROM rowan_1
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 LIMIT 2 OFFSET 1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | tail 1 by b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c7 ORDER BY c16 DESC NULLS FIRST, c17 DESC NULLS FIRST, c16, c17) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE (c21 <= BIGINT '1'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | skip 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 OFFSET 1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3

-- case: t | skip 1 by b | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c7 ORDER BY c16, c17) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE (c20 > BIGINT '1'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | sample 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER () - 1 AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, CAST(list_transform(list_transform(list_transform([(CAST(c20 AS UHUGEINT) + CAST('7314576083871401989' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT)], lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT))), lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT))), lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT)))[1] >> CAST(16 AS UHUGEINT) AS BIGINT) AS c21 FROM rowan_3),
  rowan_5 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER ( ORDER BY c21, c16, c17) AS c22 FROM rowan_4),
  rowan_6 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_5 WHERE (c22 <= BIGINT '2'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_6 ORDER BY c16, c17

-- case: t | sample 1 by b, seed: 3 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER () - 1 AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, CAST(list_transform(list_transform(list_transform([(CAST(c20 AS UHUGEINT) + CAST('8219105079038887679' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT)], lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT))), lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT))), lambda bits: xor((bits * CAST('11400714819323198485' AS UHUGEINT)) >> CAST(64 AS UHUGEINT), (bits * CAST('11400714819323198485' AS UHUGEINT)) & CAST('18446744073709551615' AS UHUGEINT)))[1] >> CAST(16 AS UHUGEINT) AS BIGINT) AS c21 FROM rowan_3),
  rowan_5 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c7 ORDER BY c21, c16, c17) AS c22 FROM rowan_4),
  rowan_6 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_5 WHERE (c22 <= BIGINT '1'))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_6 ORDER BY c16, c17

-- case: t | distinct | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 ORDER BY c16, c17) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE (c20 = BIGINT '1' AND c20 IS NOT NULL))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | distinct i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, row_number() OVER (PARTITION BY c2 ORDER BY c16, c17) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_3 WHERE (c20 = BIGINT '1' AND c20 IS NOT NULL))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | summarize count(), sum(i) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) AS c20, CAST(sum(c2) AS BIGINT) AS c21 FROM rowan_1)
SELECT c20, c21 FROM rowan_2

-- case: t | count by s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, count(*) AS c20 FROM rowan_1 GROUP BY c5)
SELECT c5, c20 FROM rowan_2 ORDER BY CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c5

-- case: t | count by i | where count > 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, count(*) AS c20 FROM rowan_1 GROUP BY c2),
  rowan_3 AS (SELECT c2, c20 FROM rowan_2 WHERE (c20 > BIGINT '1'))
SELECT c2, c20 FROM rowan_3 ORDER BY c2

-- case: t | join u on s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20, "weight" AS c21, file_index AS c22, file_row_number AS c23 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c21, c22, c23 FROM rowan_2 INNER JOIN rowan_3 ON c5 = c20)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c21 FROM rowan_4 ORDER BY c16, c17, c22, c23

-- case: t | join u on s, how: left | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20, "weight" AS c21, file_index AS c22, file_row_number AS c23 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c21, c22, c23 FROM rowan_2 LEFT JOIN rowan_3 ON c5 = c20)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c21 FROM rowan_4 ORDER BY c16, c17, c22, c23

-- case: t | join u on s, how: right | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, 1 AS c20 FROM rowan_2),
  rowan_4 AS (SELECT "s" AS c21, "weight" AS c22, file_index AS c23, file_row_number AS c24 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_5 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c21, c22, c23, c24 FROM rowan_3 RIGHT JOIN rowan_4 ON c5 = c21),
  rowan_6 AS (SELECT c1, c2, c3, c4, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c22, c23, c24, CASE WHEN (NOT (c5 IS NULL)) THEN c5 ELSE c21 END AS c26 FROM rowan_5)
SELECT c1, c2, c3, c4, c26, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c22 FROM rowan_6 ORDER BY c20, c16, c17, c23, c24

-- case: t | join u on s, how: full | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, 1 AS c20 FROM rowan_2),
  rowan_4 AS (SELECT "s" AS c21, "weight" AS c22, file_index AS c23, file_row_number AS c24 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_5 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c21, c22, c23, c24 FROM rowan_3 FULL JOIN rowan_4 ON c5 = c21),
  rowan_6 AS (SELECT c1, c2, c3, c4, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c22, c23, c24, CASE WHEN (NOT (c5 IS NULL)) THEN c5 ELSE c21 END AS c26 FROM rowan_5)
SELECT c1, c2, c3, c4, c26, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c22 FROM rowan_6 ORDER BY c20, c16, c17, c23, c24

-- case: t | join u on s, how: semi | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_2 WHERE EXISTS (SELECT 1 FROM rowan_3 WHERE c5 = c20))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | join u on s, how: anti | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_2 WHERE NOT EXISTS (SELECT 1 FROM rowan_3 WHERE c5 = c20))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4 ORDER BY c16, c17

-- case: t | join u on i == weight | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20, "weight" AS c21, file_index AS c22, file_row_number AS c23 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c21, c22, c23 FROM rowan_2 INNER JOIN rowan_3 ON c2 = c21)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c20, c21 FROM rowan_4 ORDER BY c16, c17, c22, c23

-- case: t | join u on f == weight | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c20, "weight" AS c21, file_index AS c22, file_row_number AS c23 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c20, c21, c22, c23, CASE WHEN (CASE WHEN c21 IS NULL OR abs(CAST(c21 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c21 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c21 - TRY_CAST(CAST(c21 AS DOUBLE) AS BIGINT)) ELSE -1 END = BIGINT '0' AND CASE WHEN c21 IS NULL OR abs(CAST(c21 AS DOUBLE)) < DOUBLE '9007199254740992.0' THEN 0 WHEN CAST(c21 AS DOUBLE) < DOUBLE '9.223372036854776e+18' THEN sign(c21 - TRY_CAST(CAST(c21 AS DOUBLE) AS BIGINT)) ELSE -1 END IS NOT NULL) THEN CAST(c21 AS DOUBLE) ELSE CAST(NULL AS DOUBLE) END AS c25 FROM rowan_3),
  rowan_5 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c21, c22, c23 FROM rowan_2 INNER JOIN rowan_4 ON c4 = c25)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c20, c21 FROM rowan_5 ORDER BY c16, c17, c22, c23

-- case: t | join (t | select f, other = id) on f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (…t…),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c20, c35, c36 FROM rowan_2 INNER JOIN rowan_3 ON c4 = c23)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c20 FROM rowan_4 ORDER BY c16, c17, c35, c36

-- case: t | join (table {i: [1], when: [date("2024-01-31")]}) on i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT v0 AS c20, v1 AS c21, file_row_number AS c23 FROM read_parquet(['SCRATCH'], hive_partitioning = false)),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19, c21, c23 FROM rowan_2 INNER JOIN rowan_3 ON c2 = c20)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, c21 FROM rowan_4 ORDER BY c16, c17, c23

-- case: t | select s | append u | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c5, CAST(NULL AS BIGINT) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT "s" AS c21, "weight" AS c22 FROM read_parquet(['FOLDER/u.parquet'], hive_partitioning = false)),
  rowan_4 AS (SELECT c5 AS c28, c20 AS c29 FROM rowan_2 UNION ALL SELECT c21 AS c28, c22 AS c29 FROM rowan_3)
SELECT c28, c29 FROM rowan_4

-- case: t | select i | append (table {i: [1.5]}) | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DECIMAL(38, 1)) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT v0 AS c21 FROM read_parquet(['SCRATCH'], hive_partitioning = false)),
  rowan_4 AS (SELECT c20 AS c25 FROM rowan_2 UNION ALL SELECT c21 AS c25 FROM rowan_3)
SELECT c25 FROM rowan_4

-- case: t | select id, i, d | unpivot i, d | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, row_number() OVER () - 1 AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c20, 'i' AS c21, CAST(c2 AS DECIMAL(38, 2)) AS c22 FROM rowan_2),
  rowan_4 AS (SELECT c1, c20, c21, c22, row_number() OVER () - 1 AS c44 FROM rowan_3),
  rowan_5 AS (…t…),
  rowan_6 AS (SELECT c23, c25, row_number() OVER () - 1 AS c42 FROM rowan_5),
  rowan_7 AS (SELECT c23, c25, c42, 'd' AS c43 FROM rowan_6),
  rowan_8 AS (SELECT c23, c25, c42, c43, row_number() OVER () - 1 AS c45 FROM rowan_7),
  rowan_9 AS (SELECT c1 AS c46, c21 AS c47, c22 AS c48, c20 AS c49, 0 AS c50, c44 AS c51 FROM rowan_4 UNION ALL SELECT c23 AS c46, c43 AS c47, c25 AS c48, c42 AS c49, 1 AS c50, c45 AS c51 FROM rowan_8)
SELECT c46, c47, c48 FROM rowan_9 ORDER BY c49, c50, c51

-- case: t | select id, j | unnest j | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT coalesce(CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(json_extract(CASE WHEN starts_with(NULLIF(c10, '[]'), '[') THEN NULLIF(c10, '[]') END, '$[*]') AS VARCHAR[]) END, ARRAY[NULLIF(c10, '[]')]) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c21 FROM rowan_2 CROSS JOIN UNNEST(c20) WITH ORDINALITY AS elements(c21, c22)),
  rowan_4 AS (SELECT NULLIF(c21, 'null') AS c23 FROM rowan_3),
  rowan_5 AS (SELECT c23 FROM rowan_4 GROUP BY c23)
SELECT c23 FROM rowan_5 ORDER BY CASE WHEN CASE WHEN regexp_matches(c23, '^[-0-9]') THEN TRY_CAST(c23 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c23, '[^ -/:-~]') THEN lower(c23) WHEN NOT regexp_matches(c23, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c23), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c23), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c23, '^[-0-9]') THEN TRY_CAST(c23 AS DOUBLE) END, TRY_CAST(c23 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c23, '[^ -/:-~]') THEN lower(c23) WHEN NOT regexp_matches(c23, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c23), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c23), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c23 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c16, c17, coalesce(CASE WHEN regexp_matches(c10, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(json_extract(CASE WHEN starts_with(NULLIF(c10, '[]'), '[') THEN NULLIF(c10, '[]') END, '$[*]') AS VARCHAR[]) END, ARRAY[NULLIF(c10, '[]')]) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c16, c17, c21, c22 FROM rowan_2 CROSS JOIN UNNEST(c20) WITH ORDINALITY AS elements(c21, c22)),
  rowan_4 AS (SELECT c1, c16, c17, c22, NULLIF(c21, 'null') AS c23 FROM rowan_3),
  rowan_5 AS (SELECT c1, c16, c17, c22, CAST(c23 AS BIGINT) AS c24 FROM rowan_4)
SELECT c1, c24 FROM rowan_5 ORDER BY c16, c17, c22

-- case: t | select x = split(s, " ") | unnest x | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ('[' || array_to_string(list_transform(split(c5, ' '), lambda part: CAST(to_json(part) AS VARCHAR)), ',') || ']') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT coalesce(CASE WHEN regexp_matches(c20, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(json_extract(CASE WHEN starts_with(NULLIF(c20, '[]'), '[') THEN NULLIF(c20, '[]') END, '$[*]') AS VARCHAR[]) END, ARRAY[NULLIF(c20, '[]')]) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c22 FROM rowan_3 CROSS JOIN UNNEST(c21) WITH ORDINALITY AS elements(c22, c23)),
  rowan_5 AS (SELECT NULLIF(c22, 'null') AS c24 FROM rowan_4),
  rowan_6 AS (SELECT c24 FROM rowan_5 GROUP BY c24)
SELECT c24 FROM rowan_6 ORDER BY CASE WHEN CASE WHEN regexp_matches(c24, '^[-0-9]') THEN TRY_CAST(c24 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c24, '[^ -/:-~]') THEN lower(c24) WHEN NOT regexp_matches(c24, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c24), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c24), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c24, '^[-0-9]') THEN TRY_CAST(c24 AS DOUBLE) END, TRY_CAST(c24 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c24, '[^ -/:-~]') THEN lower(c24) WHEN NOT regexp_matches(c24, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c24), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c24), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c24 LIMIT 100001
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c16, c17, ('[' || array_to_string(list_transform(split(c5, ' '), lambda part: CAST(to_json(part) AS VARCHAR)), ',') || ']') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c16, c17, coalesce(CASE WHEN regexp_matches(c20, '(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)') THEN error('it can''t take this JSON apart as Rowan does; `collect` brings the table into memory, where this works') ELSE CAST(json_extract(CASE WHEN starts_with(NULLIF(c20, '[]'), '[') THEN NULLIF(c20, '[]') END, '$[*]') AS VARCHAR[]) END, ARRAY[NULLIF(c20, '[]')]) AS c21 FROM rowan_2),
  rowan_4 AS (SELECT c16, c17, c22, c23 FROM rowan_3 CROSS JOIN UNNEST(c21) WITH ORDINALITY AS elements(c22, c23)),
  rowan_5 AS (SELECT c16, c17, c23, NULLIF(c22, 'null') AS c24 FROM rowan_4),
  rowan_6 AS (SELECT c16, c17, c23, json_extract_string(c24, '$') AS c25 FROM rowan_5)
SELECT c25 FROM rowan_6 ORDER BY c16, c17, c23

-- case: t | sort i | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 ORDER BY c2, c16, c17

-- case: t | sort i desc nulls first, f | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 ORDER BY c2 DESC NULLS FIRST, c4, c16, c17

-- case: t | sort s | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 ORDER BY CASE WHEN NOT regexp_matches(c5, '[^ -/:-~]') THEN lower(c5) WHEN NOT regexp_matches(c5, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c5, c16, c17

-- case: t | sort s using binary | head 2 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_2 ORDER BY c5, c16, c17 LIMIT 2)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 ORDER BY c5, c16, c17

-- case: t | sort s using "sv_SE" | explain
-- error: DuckDB can't sort text `using "sv_SE"` as Rowan does

-- case: t | sort j | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2 ORDER BY CASE WHEN CASE WHEN regexp_matches(c10, '^[-0-9]') THEN TRY_CAST(c10 AS DOUBLE) END IS NULL THEN CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END ELSE '0' END, CASE WHEN regexp_matches(c10, '^[-0-9]') THEN TRY_CAST(c10 AS DOUBLE) END, TRY_CAST(c10 AS DECIMAL(38, 0)), CASE WHEN NOT regexp_matches(c10, '[^ -/:-~]') THEN lower(c10) WHEN NOT regexp_matches(c10, '[^ -~]') THEN array_to_string(list_transform(regexp_extract_all(lower(c10), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') ELSE array_to_string(list_transform(regexp_extract_all(replace(array_to_string(list_transform(regexp_extract_all(lower(c10), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), ''), chr(0), chr(1)), '[0-9]+|[^0-9]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[0-9]') THEN '0' || chr(CAST(length(ltrim(piece, '0')) + 1 AS INTEGER)) || ltrim(piece, '0') ELSE piece END), '') END, c10, c16, c17

-- case: t | sort i | sort none | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_2

-- case: t | sort i | tail 1 | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c16, c17, c19 FROM rowan_2 ORDER BY c2, c16, c17 LIMIT 1 OFFSET 2)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 ORDER BY c2, c16, c17

-- case: t | select id, s | search "LODZ" | explain
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c5 FROM rowan_1 WHERE (strpos(CASE WHEN regexp_matches(c5, '[^\x00-\x7F]') THEN array_to_string(list_transform(regexp_extract_all(lower(c5), '[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+|[^\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]+'), lambda piece: CASE WHEN regexp_matches(piece, '^[\x{80}-\x{482}\x{48A}-\x{52F}\x{1E00}-\x{1FBE}\x{1FC2}-\x{1FCC}\x{1FD0}-\x{1FDB}\x{1FE0}-\x{1FEC}\x{1FF2}-\x{1FFC}\x{2126}\x{212A}\x{212B}]') THEN replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(strip_accents(piece), 'ß', 'ss'), 'æ', 'ae'), 'ð', 'd'), 'ø', 'o'), 'đ', 'd'), 'ħ', 'h'), 'ı', 'i'), 'ł', 'l'), 'œ', 'oe'), 'ς', 'σ') ELSE piece END), '') ELSE lower(c5) END, 'lodz') > 0))
SELECT c1, c5 FROM rowan_2

-- case: t | select id, s | search "1" | explain
-- error: DuckDB can't compute `search` of an integer as Rowan does

-- case: t | key id | select ids 1, 2 | selected | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT 1 FROM rowan_1 WHERE (c1 IS NULL))
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, count(c1) AS c20 FROM rowan_1 GROUP BY c1),
  rowan_3 AS (SELECT c1, c20 FROM rowan_2 WHERE (BIGINT '1' < c20))
SELECT c1, c20 FROM rowan_3 ORDER BY c1 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT 1 FROM rowan_1 WHERE (c1 IN (BIGINT '1', BIGINT '2') AND c1 IS NOT NULL))
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c1 IN (BIGINT '1', BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '1', BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE c20)
SELECT count(*) FROM rowan_3
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, ((c1 IN (BIGINT '1', BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '1', BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 WHERE c20)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4

-- case: t | select where b | selected | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 AND c7 IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE c20)
SELECT count(*) FROM rowan_3
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, (c7 AND c7 IS NOT NULL) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 WHERE c20)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4

-- case: t | select where b | delete selected | explain
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c7 AND c7 IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE (NOT c20))
SELECT count(*) FROM rowan_3
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, CAST(NULL AS BOOLEAN) AS c19 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19, (c7 AND c7 IS NOT NULL) AS c20 FROM rowan_2),
  rowan_4 AS (SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_3 WHERE (NOT c20))
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c19 FROM rowan_4

-- case: t | select rows 1 | explain
-- error: an engine's rows can only be selected by a key or a test

-- case: t | move rows 1 before 3 | explain
-- error: `move rows` needs every row, and an engine holds these

-- case: t | select id, i, d, b, day | count
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) FROM rowan_1)
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | head 2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT 1 FROM rowan_1 LIMIT 2)
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8 FROM rowan_1 LIMIT 2)
SELECT c1, c2, c3, c7, c8 FROM rowan_2 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8 FROM rowan_1 LIMIT 2)
SELECT c1, c2, c3, c7, c8 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | sort i desc
-- sent:
WITH rowan_1 AS (…t…)
SELECT c1, c2, c3, c7, c8 FROM rowan_1 ORDER BY c2 DESC, c16, c17 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…)
SELECT c1, c2, c3, c7, c8 FROM rowan_1 ORDER BY c2 DESC, c16, c17 LIMIT 100001

-- case: t | select id, i, d, b, day | describe i, b, day
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c2, CAST(c2 AS DOUBLE) AS c23 FROM rowan_1),
  rowan_3 AS (SELECT c2, c23, row_number() OVER ( ORDER BY c23) AS c24 FROM rowan_2),
  rowan_4 AS (SELECT c2, c23, c24, count(c23) OVER () AS c25 FROM rowan_3),
  rowan_5 AS (SELECT c2, c23, c24, c25, CAST(c2 AS DOUBLE) AS c29 FROM rowan_4),
  rowan_6 AS (SELECT count(c2) AS c20, count(DISTINCT c2) AS c21, min(c2) AS c22, CASE WHEN (((count(c23) - 1) * DOUBLE '0.5') - floor(((count(c23) - 1) * DOUBLE '0.5'))) = 0 OR min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END) = coalesce(min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 2 THEN c23 END), min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) THEN min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END) WHEN isfinite(coalesce(min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 2 THEN c23 END), min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) - min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) THEN min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END) + (coalesce(min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 2 THEN c23 END), min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) - min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) * (((count(c23) - 1) * DOUBLE '0.5') - floor(((count(c23) - 1) * DOUBLE '0.5'))) ELSE min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END) * (1 - (((count(c23) - 1) * DOUBLE '0.5') - floor(((count(c23) - 1) * DOUBLE '0.5')))) + coalesce(min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 2 THEN c23 END), min(CASE WHEN c24 = floor(((c25 - 1) * DOUBLE '0.5')) + 1 THEN c23 END)) * (((count(c23) - 1) * DOUBLE '0.5') - floor(((count(c23) - 1) * DOUBLE '0.5'))) END AS c26, max(c2) AS c27, (CAST(sum(c2) AS DOUBLE) / NULLIF(count(c2), 0)) AS c28, CASE WHEN count(CASE WHEN c29 IS NOT NULL THEN 1 END) < 2 THEN NULL WHEN count(CASE WHEN isfinite(c29) THEN c29 END) < count(CASE WHEN c29 IS NOT NULL THEN 1 END) THEN DOUBLE 'NaN' WHEN NOT isnan(stddev_samp(CASE WHEN isfinite(c29) THEN c29 END)) THEN stddev_samp(CASE WHEN isfinite(c29) THEN c29 END) ELSE DOUBLE 'Infinity' END AS c30 FROM rowan_5)
SELECT c20, c21, c22, c26, c27, c28, c30 FROM rowan_6 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT min(c20) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(c2 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT max(c20) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT floor(((CAST(c2 AS DOUBLE) - DOUBLE '-7.0') / CASE WHEN DOUBLE '1.4' <> 0 THEN DOUBLE '1.4' END)) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20, count(*) AS c21 FROM rowan_2 GROUP BY c20)
SELECT c20, c21 FROM rowan_3 ORDER BY c20 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, CAST(c7 AS BIGINT) AS c24 FROM rowan_1),
  rowan_3 AS (SELECT count(c7) AS c20, count(DISTINCT c7) AS c21, min(c7) AS c22, max(c7) AS c23, (CAST(sum(c24) AS DOUBLE) / NULLIF(count(c24), 0)) AS c25 FROM rowan_2),
  rowan_4 AS (SELECT c20, c21, c22, c23, c25, CAST(NULL AS BOOLEAN) AS c26, CAST(NULL AS BOOLEAN) AS c27 FROM rowan_3)
SELECT c20, c21, c22, c26, c23, c25, c27 FROM rowan_4 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7 FROM rowan_1 WHERE (NOT (c7 IS NULL))),
  rowan_3 AS (SELECT c7, count(*) AS c20 FROM rowan_2 GROUP BY c7)
SELECT c7, c20 FROM rowan_3 ORDER BY c20 DESC, c7 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c8, row_number() OVER ( ORDER BY c8) AS c23 FROM rowan_1),
  rowan_3 AS (SELECT c8, c23, count(c8) OVER () AS c24 FROM rowan_2),
  rowan_4 AS (SELECT count(c8) AS c20, count(DISTINCT c8) AS c21, min(c8) AS c22, (DATE '1970-01-01' + CAST((min(CASE WHEN c23 = floor(((c24 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END) + CAST(floor((coalesce(min(CASE WHEN c23 = floor(((c24 - 1) * DOUBLE '0.5')) + 2 THEN date_diff('day', DATE '1970-01-01', c8) END), min(CASE WHEN c23 = floor(((c24 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END)) - min(CASE WHEN c23 = floor(((c24 - 1) * DOUBLE '0.5')) + 1 THEN date_diff('day', DATE '1970-01-01', c8) END)) * (((count(c8) - 1) * DOUBLE '0.5') - floor(((count(c8) - 1) * DOUBLE '0.5')))) AS BIGINT)) AS INTEGER)) AS c25, max(c8) AS c26 FROM rowan_3),
  rowan_5 AS (SELECT c20, c21, c22, c25, c26, CAST(NULL AS BOOLEAN) AS c27, CAST(NULL AS BOOLEAN) AS c28 FROM rowan_4)
SELECT c20, c21, c22, c25, c26, c27, c28 FROM rowan_5 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_diff('day', DATE '1970-01-01', c8) AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT min(c20) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(date_diff('day', DATE '1970-01-01', c8) AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT max(c20) AS c21 FROM rowan_2)
SELECT c21 FROM rowan_3 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT floor(((CAST(date_diff('day', DATE '1970-01-01', c8) AS DOUBLE) - DOUBLE '-1.0') / CASE WHEN DOUBLE '1975.3999999999999' <> 0 THEN DOUBLE '1975.3999999999999' END)) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20, count(*) AS c21 FROM rowan_2 GROUP BY c20)
SELECT c20, c21 FROM rowan_3 ORDER BY c20 LIMIT 100001

-- case: t | select id, i, d, b, day | pivot sum(d) by b across i > 0, fill: 0, totals: both
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT count(*) FROM rowan_2 GROUP BY c20)
SELECT count(*) FROM rowan_3
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20, CAST(sum(c3) AS DECIMAL(38, 2)) AS c21 FROM rowan_2 GROUP BY c20)
SELECT c20, c21 FROM rowan_3 ORDER BY c20 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(sum(c3) AS DECIMAL(38, 2)) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7 FROM rowan_2 GROUP BY c7, c20),
  rowan_4 AS (SELECT c7 FROM rowan_3 GROUP BY c7),
  rowan_5 AS (SELECT row_number() OVER ( ORDER BY c7) - 1 AS c38 FROM rowan_4),
  rowan_6 AS (…t…),
  rowan_7 AS (SELECT c45 FROM rowan_6 GROUP BY c45),
  rowan_8 AS (SELECT row_number() OVER ( ORDER BY c45) - 1 AS c59 FROM rowan_7),
  rowan_9 AS (SELECT 1 FROM rowan_5 LEFT JOIN rowan_8 ON c38 = c59)
SELECT count(*) FROM rowan_9
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, c7, (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c20, CAST(sum(c3) AS DECIMAL(38, 2)) AS c21 FROM rowan_2 GROUP BY c7, c20),
  rowan_4 AS (SELECT c7, c20, c21, CASE WHEN (TRUE AND (c20 = FALSE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c7, c20, c21, c22, row_number() OVER (PARTITION BY c7 ORDER BY c7, c20) AS c23 FROM rowan_4),
  rowan_6 AS (SELECT c7, c20, c21, c22, c23, CASE WHEN (TRUE AND (c20 = FALSE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c25 FROM rowan_5),
  rowan_7 AS (SELECT c7, c20, c21, c22, c23, c25, CASE WHEN (TRUE AND (c20 = TRUE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c27 FROM rowan_6),
  rowan_8 AS (SELECT c7, c20, c21, c22, c23, c25, c27, CASE WHEN (TRUE AND (c20 = TRUE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c29 FROM rowan_7),
  rowan_9 AS (SELECT c7, c20, c21, c22, c23, c25, c27, c29, CASE WHEN (TRUE AND (c20 IS NOT DISTINCT FROM CAST(NULL AS BOOLEAN))) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c31 FROM rowan_8),
  rowan_10 AS (SELECT c7, c22, c23, c25, c27, c29, c31, CASE WHEN (TRUE AND (c20 IS NOT DISTINCT FROM CAST(NULL AS BOOLEAN))) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c33 FROM rowan_9),
  rowan_11 AS (SELECT c7, min_by(c22, CASE WHEN c22 IS NOT NULL THEN c23 END) AS c24, min_by(c25, CASE WHEN c25 IS NOT NULL THEN c23 END) AS c26, min_by(c27, CASE WHEN c27 IS NOT NULL THEN c23 END) AS c28, min_by(c29, CASE WHEN c29 IS NOT NULL THEN c23 END) AS c30, min_by(c31, CASE WHEN c31 IS NOT NULL THEN c23 END) AS c32, min_by(c33, CASE WHEN c33 IS NOT NULL THEN c23 END) AS c34 FROM rowan_10 GROUP BY c7),
  rowan_12 AS (SELECT c7, CASE WHEN (NOT (c24 IS NULL)) THEN c26 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c35, CASE WHEN (NOT (c28 IS NULL)) THEN c30 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c36, CASE WHEN (NOT (c32 IS NULL)) THEN c34 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c37 FROM rowan_11),
  rowan_13 AS (SELECT c7, c35, c36, c37, row_number() OVER ( ORDER BY c7) - 1 AS c38 FROM rowan_12),
  rowan_14 AS (…t…),
  rowan_15 AS (SELECT c45, CAST(sum(c41) AS DECIMAL(38, 2)) AS c58 FROM rowan_14 GROUP BY c45),
  rowan_16 AS (SELECT c45, c58, row_number() OVER ( ORDER BY c45) - 1 AS c59 FROM rowan_15),
  rowan_17 AS (SELECT c7, c35, c36, c37, c45, c58 FROM rowan_13 LEFT JOIN rowan_16 ON c38 = c59)
SELECT c7, c35, c36, c37, c58, c7 AS copy_5 FROM rowan_17 ORDER BY c7, c45 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, c7, (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c20, CAST(sum(c3) AS DECIMAL(38, 2)) AS c21 FROM rowan_2 GROUP BY c7, c20),
  rowan_4 AS (SELECT c7, c20, c21, CASE WHEN (TRUE AND (c20 = FALSE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c22 FROM rowan_3),
  rowan_5 AS (SELECT c7, c20, c21, c22, row_number() OVER (PARTITION BY c7 ORDER BY c7, c20) AS c23 FROM rowan_4),
  rowan_6 AS (SELECT c7, c20, c21, c22, c23, CASE WHEN (TRUE AND (c20 = FALSE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c25 FROM rowan_5),
  rowan_7 AS (SELECT c7, c20, c21, c22, c23, c25, CASE WHEN (TRUE AND (c20 = TRUE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c27 FROM rowan_6),
  rowan_8 AS (SELECT c7, c20, c21, c22, c23, c25, c27, CASE WHEN (TRUE AND (c20 = TRUE AND c20 IS NOT NULL)) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c29 FROM rowan_7),
  rowan_9 AS (SELECT c7, c20, c21, c22, c23, c25, c27, c29, CASE WHEN (TRUE AND (c20 IS NOT DISTINCT FROM CAST(NULL AS BOOLEAN))) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c31 FROM rowan_8),
  rowan_10 AS (SELECT c7, c22, c23, c25, c27, c29, c31, CASE WHEN (TRUE AND (c20 IS NOT DISTINCT FROM CAST(NULL AS BOOLEAN))) THEN c21 ELSE CAST(NULL AS DECIMAL(38, 2)) END AS c33 FROM rowan_9),
  rowan_11 AS (SELECT c7, min_by(c22, CASE WHEN c22 IS NOT NULL THEN c23 END) AS c24, min_by(c25, CASE WHEN c25 IS NOT NULL THEN c23 END) AS c26, min_by(c27, CASE WHEN c27 IS NOT NULL THEN c23 END) AS c28, min_by(c29, CASE WHEN c29 IS NOT NULL THEN c23 END) AS c30, min_by(c31, CASE WHEN c31 IS NOT NULL THEN c23 END) AS c32, min_by(c33, CASE WHEN c33 IS NOT NULL THEN c23 END) AS c34 FROM rowan_10 GROUP BY c7),
  rowan_12 AS (SELECT c7, CASE WHEN (NOT (c24 IS NULL)) THEN c26 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c35, CASE WHEN (NOT (c28 IS NULL)) THEN c30 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c36, CASE WHEN (NOT (c32 IS NULL)) THEN c34 ELSE CAST('0.00' AS DECIMAL(2, 2)) END AS c37 FROM rowan_11),
  rowan_13 AS (SELECT c7, c35, c36, c37, row_number() OVER ( ORDER BY c7) - 1 AS c38 FROM rowan_12),
  rowan_14 AS (…t…),
  rowan_15 AS (SELECT c45, CAST(sum(c41) AS DECIMAL(38, 2)) AS c58 FROM rowan_14 GROUP BY c45),
  rowan_16 AS (SELECT c45, c58, row_number() OVER ( ORDER BY c45) - 1 AS c59 FROM rowan_15),
  rowan_17 AS (SELECT c7, c35, c36, c37, c45, c58 FROM rowan_13 LEFT JOIN rowan_16 ON c38 = c59)
SELECT c7, c35, c36, c37, c58 FROM rowan_17 ORDER BY c7, c45 LIMIT 100001

-- case: t | select id, i, d, b, day | group b | total d = sum(d), part = share(count()) | collapse all
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, CAST(sum(c3) AS DECIMAL(38, 2)) AS c20, count(*) AS c21, count(*) AS c22 FROM rowan_1 GROUP BY c7)
SELECT c7, c20, c21, c22 FROM rowan_2 ORDER BY c7 LIMIT 50000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(sum(c3) AS DECIMAL(38, 2)) AS c20, count(*) AS c21, count(*) AS c22 FROM rowan_1)
SELECT c20, c21, c22 FROM rowan_2 LIMIT 50000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT CAST(sum(c3) AS DECIMAL(38, 2)) AS c20, count(*) AS c21 FROM rowan_1)
SELECT c20, c21 FROM rowan_2 LIMIT 100001
-- sent:
WITH rowan_1 AS (…t…)
SELECT c1, c2, c3, c7, c8 FROM rowan_1 ORDER BY c7, c16, c17 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8, row_number() OVER () - 1 AS c18 FROM rowan_1)
SELECT c1, c2, c3, c7, c8, c18 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | group b, up = i > 0 | total n = count() | top 1 | flatten
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, count(*) AS c21, count(*) AS c22 FROM rowan_1 GROUP BY c7)
SELECT c7, c21, c22 FROM rowan_2 ORDER BY c7 LIMIT 50000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, (c2 > BIGINT '0') AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c20, count(*) AS c21, count(*) AS c22 FROM rowan_2 GROUP BY c7, c20)
SELECT c7, c20, c21, c22 FROM rowan_3 ORDER BY c7, c20 LIMIT 50000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8, c16, c17, (c2 > BIGINT '0') AS c20 FROM rowan_1)
SELECT c1, c2, c3, c7, c8, c20 FROM rowan_2 ORDER BY c7, c20, c16, c17 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7 FROM rowan_1 WHERE TRUE),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE (NOT (TRUE AND (c7 = FALSE AND c7 IS NOT NULL)))),
  rowan_4 AS (SELECT count(*) FROM rowan_3)
SELECT count(*) FROM rowan_4
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7 FROM rowan_1 WHERE TRUE),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE (NOT (TRUE AND (c7 = FALSE AND c7 IS NOT NULL)))),
  rowan_4 AS (SELECT count(*) AS c21 FROM rowan_3)
SELECT c21 FROM rowan_4
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) AS c21 FROM rowan_1)
SELECT c21 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | key id | sort i | select rows 1 | selected
-- sent:
WITH rowan_1 AS (…t…)
SELECT c1, c2, c3, c7, c8 FROM rowan_1 ORDER BY c2, c16, c17 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c1 IN (BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT 1 FROM rowan_2 WHERE c20)
SELECT count(*) FROM rowan_3
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8, c16, c17, ((c1 IN (BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c7, c8, c16, c17, c20 FROM rowan_2 WHERE c20)
SELECT c1, c2, c3, c7, c8, c20 FROM rowan_3 ORDER BY c2, c16, c17 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT ((c1 IN (BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c20 FROM rowan_2 WHERE c20),
  rowan_4 AS (SELECT 1 FROM rowan_3 WHERE c20)
SELECT count(*) FROM rowan_4
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8, c16, c17, ((c1 IN (BIGINT '2') AND c1 IS NOT NULL) AND (c1 IN (BIGINT '2') AND c1 IS NOT NULL) IS NOT NULL) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c1, c2, c3, c7, c8, c16, c17 FROM rowan_2 WHERE c20)
SELECT c1, c2, c3, c7, c8 FROM rowan_3 ORDER BY c2, c16, c17 LIMIT 100001

-- case: t | select id, i, d, b, day | assert id > 0 | count
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT 1 FROM rowan_1 WHERE (NOT ((c1 > BIGINT '0') AND (c1 > BIGINT '0') IS NOT NULL)))
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | summarize max(i) | value
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT max(c2) AS c20 FROM rowan_1)
SELECT c20 FROM rowan_2 LIMIT 100001

-- case: t | select id, i, d, b, day | chart bar b, d
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c7, row_number() OVER () - 1 AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, min(c20) AS c21 FROM rowan_2 GROUP BY c7)
SELECT c7, c21 FROM rowan_3 ORDER BY c21, c7 LIMIT 1000
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT count(*) FROM rowan_1 GROUP BY c7)
SELECT count(*) FROM rowan_2
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c3, c7, CAST(c3 AS DOUBLE) AS c20 FROM rowan_1),
  rowan_3 AS (SELECT c7, c20, CAST(c3 AS DOUBLE) AS c23 FROM rowan_2),
  rowan_4 AS (SELECT c7, CAST(sum(c20) AS DOUBLE) AS c21, count(*) AS c22, count(c23) AS c24 FROM rowan_3 GROUP BY c7)
SELECT c7, c21, c22, c24 FROM rowan_4 ORDER BY c7

-- case: t | select id, i, d, b, day | tree id, parent: i
-- error: `tree` needs every row, and an engine holds these

-- case: t | select id, i, d, b, day | collect
-- sent:
WITH rowan_1 AS (…t…),
  rowan_2 AS (SELECT c1, c2, c3, c7, c8, row_number() OVER () - 1 AS c18 FROM rowan_1)
SELECT c1, c2, c3, c7, c8, c18 FROM rowan_2


/** Queries on which Spark and DuckDB might differ. Spark gives the answers. */

const ROW = `SELECT 7 AS i, -7 AS n, 0 AS z, 2147483647 AS big, 9000000000L AS l, 12.35 AS d, CAST(-0.05 AS DECIMAL(2,2)) AS tiny,
  2.5D AS x, 0.1F AS f, 'Grüße 日本😀' AS s, '42' AS digits, ' 1.5 ' AS fraction, DATE '2024-01-31' AS day,
  TIMESTAMP '1969-12-31 23:59:58.25' AS ts, TIMESTAMP_NTZ '2024-02-29 10:00:00' AS wall, CAST(NULL AS INT) AS none,
  CAST(NULL AS STRING) AS blank, array(1, 2, NULL) AS a, map('k', 1) AS m, named_struct('p', 1, 'q', 'r') AS st`;

const lines = (text: string) => text.trim().split(/\s*(?:\n| ¦ )\s*/);

const EXPRESSIONS = lines(String.raw`
  1 ¦ 2147483648 ¦ -2147483648 ¦ -9223372036854775808 ¦ 9223372036854775808 ¦ 1.50 ¦ .5 ¦ 0.001 ¦ 1. ¦ 1e3 ¦ 1.5BD ¦ 1L ¦ 1.1F ¦ 2D ¦ X'0aFF'
  'it''s' ¦ "say ""hi""" ¦ 'a' 'b' ¦ 'a\'b\\c\n\t\u00e9\q\%' ¦ r'a\n' ¦ "double" ¦ '-- no comment' ¦ 'a\0b' ¦ 1 /* a /* b */ c */ + 1
  i / 2 ¦ i / z ¦ x / z ¦ none / z ¦ i % z ¦ n % 3 ¦ i % -3 ¦ x % 2 ¦ d % 5 ¦ pmod(n, 3) ¦ pmod(i, -3) ¦ pmod(n, -3) ¦ mod(n, 3) ¦ n DIV 2 ¦ i DIV z
  big + 1 ¦ big + 1L ¦ big * 2 ¦ l * l ¦ -n ¦ - - i ¦ i + f ¦ f + f ¦ f * 2.0 ¦ f / f ¦ 1 + 2 * 3 - 4 ¦ NULL + 1 ¦ true + 1
  d + 1 ¦ d - i ¦ d * d ¦ d * 1.1 ¦ d * l ¦ d / 3 ¦ -d / 7 ¦ d / i ¦ l / d ¦ d / tiny ¦ tiny / 3 ¦ 1.0 / 3 ¦ 2 / 3.0 ¦ d / 0.0 ¦ d + x ¦ 0.1 + 0.2 ¦ d / d / d
  CAST(1 AS DECIMAL(38,10)) / 3 ¦ CAST(1.23456789 AS DECIMAL(38,10)) * CAST(2.5 AS DECIMAL(38,10)) ¦ CAST(999999999999999999 AS DECIMAL(18,0)) * 10 ¦ 0.5 / 1000000
  digits + 1 ¦ digits * 1.5 ¦ fraction + 1 ¦ fraction + x ¦ digits / 4 ¦ digits = 42 ¦ digits > 5 ¦ digits > '5' ¦ s = 1 ¦ -digits ¦ 'a' || 1 + 2 ¦ 1 = true
  CAST(x AS INT) ¦ CAST(-2.7 AS INT) ¦ CAST(3.5D AS BIGINT) ¦ CAST(l AS INT) ¦ CAST(1e20 AS BIGINT) ¦ CAST(double('NaN') AS INT) ¦ CAST(true AS INT) ¦ CAST(i AS BOOLEAN)
  CAST(fraction AS INT) ¦ CAST(' 12 ' AS INT) ¦ CAST('1_000' AS INT) ¦ CAST('0x1F' AS INT) ¦ CAST('' AS INT) ¦ CAST('1e2' AS INT) ¦ CAST(blank AS INT) ¦ CAST('+5' AS INT) ¦ i::STRING
  CAST(fraction AS DOUBLE) ¦ CAST('-Infinity' AS DOUBLE) ¦ CAST('1_0' AS DOUBLE) ¦ CAST('1.005' AS DECIMAL(5,2)) ¦ CAST('-1.5e1' AS DECIMAL(5,2)) ¦ CAST('yes' AS BOOLEAN) ¦ CAST('on' AS BOOLEAN)
  CAST(d AS DECIMAL(3,1)) ¦ CAST(-d AS DECIMAL(3,1)) ¦ CAST(d AS DECIMAL(2,1)) ¦ CAST(1.005D AS DECIMAL(5,2)) ¦ CAST(f AS DECIMAL(20,15)) ¦ CAST(1e-7 AS DECIMAL(5,2)) ¦ CAST(d AS DECIMAL) ¦ CAST(99.995 AS DECIMAL(4,2))
  CAST(d AS FLOAT) ¦ CAST(f AS DOUBLE) ¦ CAST(0.1234567890123456789 AS DOUBLE) ¦ CAST(300 AS TINYINT) ¦ CAST(tiny AS DOUBLE) ¦ CAST(16777217 AS FLOAT) ¦ CAST('0.005' AS DECIMAL(3,2)) ¦ CAST(5e-3 AS DECIMAL(3,2))
  string(x) ¦ string(f) ¦ string(100D) ¦ string(-0.0D) ¦ string(double('NaN')) ¦ string(double('-inf')) ¦ string(tiny) ¦ string(d) ¦ string(ts) ¦ string(wall) ¦ string(day) ¦ string(true) ¦ string(X'61') ¦ binary('é') ¦ string(0.001D) ¦ string(1234567.5F)
  date('2024-2-9') ¦ date('2024-02-30') ¦ date('2024-02-09 10:00') ¦ date('2024/02/09') ¦ date(concat('2024-2-9', 'T1')) ¦ date(ts) ¦ timestamp(day) ¦ CAST(ts AS BIGINT) ¦ CAST(i AS TIMESTAMP) ¦ CAST(wall AS TIMESTAMP)
  TIMESTAMP '2024-01-01 09:00:00+09:00' ¦ TIMESTAMP '2024-01-01T09:00:00Z' ¦ TIMESTAMP '2024-01-01' ¦ TIMESTAMP '2024-01-01 09:00:00.1234567' ¦ TIMESTAMP '2024-06-01 09:00:00 Asia/Tokyo' ¦ TIMESTAMP '2024-01-01 24:00:00' ¦ DATE '1500-03-01'
  timestamp(concat('2024-01-01 09:00:00', '-05:30')) ¦ timestamp(concat('2024-1-1 9:05', '')) ¦ timestamp(concat('2024-01-01', '')) ¦ timestamp(concat('2024-01-01T01:02:03.9999999', 'Z')) ¦ timestamp(concat('2024-01-01 24:00:00', ''))
  day + 1 ¦ day - i ¦ day + l ¦ day + INTERVAL 1 MONTH ¦ day + INTERVAL '2' DAY ¦ day + INTERVAL 1 HOUR ¦ day - INTERVAL '1 week' ¦ ts + i * INTERVAL 90 MINUTES ¦ wall + INTERVAL 1 YEAR ¦ day = '2024-1-31' ¦ day < ts ¦ wall > day
  year(ts) ¦ month(day) ¦ day(ts) ¦ hour(ts) ¦ second(ts) ¦ dayofweek(day) ¦ dayofyear(day) ¦ quarter(wall) ¦ extract(YEAR FROM day) ¦ year('2020-05-05') ¦ date_add(day, 30) ¦ date_add(day, 1L) ¦ date_sub('2024-03-01', 1) ¦ datediff(day, ts) ¦ add_months(day, 1)
  date_trunc('MONTH', ts) ¦ date_trunc('week', day) ¦ date_trunc('second', ts) ¦ to_date('2024-05-06') ¦ to_timestamp('2024-05-06 01:02:03') ¦ make_date(2024, 2, 29) ¦ make_date(2023, 2, 29) ¦ timestamp_seconds(l) ¦ timestamp_millis(n) ¦ unix_timestamp(wall + INTERVAL 1 DAY) ¦ unix_seconds(ts) ¦ unix_timestamp(ts)
  timestampadd(HOUR, i, ts) ¦ dateadd(MONTH, 1, day) ¦ date_format(ts, 'yyyy-MM-dd HH:mm:ss')
  none = 1 ¦ none <=> NULL ¦ i <=> 7 ¦ none IS DISTINCT FROM 1 ¦ i IN (1, NULL) ¦ i NOT IN (1, 2) ¦ i IN (7.0, 2) ¦ digits IN (42, 1) ¦ i BETWEEN 1 AND 7 ¦ i NOT BETWEEN 8 AND none ¦ NOT i = 7 OR true ¦ (none = 1) IS NOT TRUE ¦ NULL AND false ¦ i AND true
  f = 0.1 ¦ f = 0.1F ¦ d = 12.350 ¦ double('NaN') = double('NaN') ¦ double('NaN') > double('inf') ¦ 0.0D = -0.0D ¦ 'a' < 'B' ¦ '～' < '😀' ¦ 'a ' = 'a' ¦ 9007199254740993 = 9007199254740992D
  s LIKE 'Gr_ße%' ¦ s LIKE '%_' ¦ 'a%b' LIKE 'a\%b' ¦ 'axb' LIKE 'a\%b' ¦ 'a\\b' LIKE 'a\\\\b' ¦ 'A' LIKE 'a' ¦ 'A' ILIKE 'a' ¦ i LIKE '7' ¦ blank NOT LIKE 'a' ¦ '😀' LIKE '_'
  CASE WHEN z = 0 THEN 0 ELSE i / z END ¦ CASE i WHEN 7 THEN 'a' END ¦ CASE WHEN false THEN 1 ELSE 2.5 END ¦ CASE WHEN true THEN digits ELSE 1 END ¦ if(none = 1, 1, 2L) ¦ coalesce(none, d) ¦ coalesce(i, i / z) ¦ nvl(blank, 'x') ¦ nullif(i, 7.0) ¦ greatest(1, none, 2.5) ¦ least('b', 'a')
  abs(n) ¦ abs(-2147483648) ¦ round(x) ¦ round(-x) ¦ round(d, 1) ¦ round(1.005D, 2) ¦ round(d) ¦ round(i, 1) ¦ round(f, 1) ¦ floor(-d) ¦ ceil(d) ¦ floor(x) ¦ ceil(tiny) ¦ floor(i) ¦ pow(2, 10) ¦ sqrt(n) ¦ isnan(none) ¦ round(d, 5) ¦ floor(double('NaN'))
  concat('a', blank) ¦ concat(i, '-', day, d) ¦ concat_ws('-', 'a', blank, i) ¦ length(s) ¦ length(X'0102') ¦ length(i) ¦ upper('é日a') ¦ lower('ÉA') ¦ trim(' \ta ') ¦ rtrim('a　 ') ¦ lpad(i, 3, '0') ¦ lpad(s, 2) ¦ rpad('a', 4, 'xy') ¦ lpad('a', -1, 'x')
  substr(s, 2, 3) ¦ substr(s, 0, 2) ¦ substr(s, -2) ¦ substr(s, -20, 14) ¦ substr(s, 3, -1) ¦ substr(s, 99) ¦ substr(s, none) ¦ substr(s, 1, none) ¦ left(s, 2) ¦ left(s, -1) ¦ right(s, 2) ¦ right(s, 0) ¦ repeat('ab', 2) ¦ repeat('ab', -1) ¦ replace(s, 'ü', 'ue') ¦ replace(s, '', 'x')
  startswith(s, 'Gr') ¦ endswith(s, '') ¦ contains(s, '日') ¦ instr(s, '本') ¦ md5(s) ¦ chr(65 + i) ¦ chr(n) ¦ chr(233)
  array(1, 2.5) ¦ a[0] ¦ a[3] ¦ a[-1] ¦ element_at(a, -3) ¦ element_at(a, 0) ¦ m['k'] ¦ m['no'] ¦ size(a) ¦ size(m) ¦ st.q ¦ struct(i, 1) ¦ map('a', 1, 'a', 2) ¦ map(blank, 1) ¦ array(st, NULL)[0].p ¦ array(array(1), array(2.5))
  CAST(a AS ARRAY<STRING>) ¦ CAST(st AS STRUCT<u: DOUBLE, v: STRING>) ¦ CAST(m AS MAP<STRING, DOUBLE>) ¦ coalesce(NULL, array(1L), a) ¦ ST.P + I ¦ nosuch
  (SELECT max(id) FROM range(3)) ¦ (SELECT id FROM range(3)) ¦ i IN (SELECT id FROM range(9)) ¦ i NOT IN (SELECT nullif(id, 1) FROM range(3)) ¦ i IN (SELECT nullif(id, 1) FROM range(3)) ¦ NOT (i > 0 AND i IN (SELECT nullif(id, 1) FROM range(3))) ¦ EXISTS (SELECT 1 FROM range(9) WHERE id > i) ¦ (i, n) IN (SELECT id, -id FROM range(9))
`);

const PAIRS = "VALUES (1, 1.25, 'a'), (2, NULL, 'a'), (NULL, 2.50, 'b'), (4, 0.01, NULL) AS t(i, d, g)";

const QUERIES = lines(`
  SELECT id AS v FROM range(10, 0, -3) ¦ SELECT id AS v FROM range(0) ¦ SELECT * FROM VALUES (1), (2.5), (NULL) AS t(v) ¦ SELECT * FROM VALUES (1), ('a') AS t(v) ¦ SELECT col2 AS v FROM (VALUES (1, 'x'))
  SELECT i AS v FROM ${PAIRS} ORDER BY i ¦ SELECT i AS v FROM ${PAIRS} ORDER BY v DESC LIMIT 3 ¦ SELECT -i AS i FROM ${PAIRS} ORDER BY i NULLS LAST LIMIT 2 OFFSET 1 ¦ SELECT i AS v FROM ${PAIRS} ORDER BY d DESC
  SELECT sum(i) AS v FROM ${PAIRS} ¦ SELECT sum(d) AS v FROM ${PAIRS} ¦ SELECT avg(i) AS v FROM ${PAIRS} ¦ SELECT avg(d) AS v FROM ${PAIRS} ¦ SELECT avg(d) AS v FROM ${PAIRS} WHERE false ¦ SELECT count(DISTINCT g) AS v FROM ${PAIRS}
  SELECT sum(9223372036854775807) AS v FROM range(2) ¦ SELECT count(*) AS v FROM ${PAIRS} GROUP BY g HAVING v < 9 ORDER BY g ¦ SELECT upper(g) AS v FROM ${PAIRS} GROUP BY v ORDER BY count(*) DESC, 1 ¦ SELECT i AS v FROM ${PAIRS} GROUP BY g ¦ SELECT DISTINCT g AS v FROM ${PAIRS} ORDER BY 1
  SELECT row_number() OVER (PARTITION BY g ORDER BY i DESC) * 10 + i AS v FROM ${PAIRS} ORDER BY 1 ¦ SELECT sum(i) OVER (ORDER BY g) AS v FROM ${PAIRS} ORDER BY 1 ¦ SELECT lag(d) OVER (ORDER BY i) AS v FROM ${PAIRS} ORDER BY i
  SELECT 1 AS v UNION ALL SELECT 2.5 UNION SELECT 1 ORDER BY v ¦ SELECT id AS v FROM range(5) EXCEPT SELECT 1 INTERSECT SELECT 1 ORDER BY 1 ¦ WITH c AS (SELECT id FROM range(3)), e(n) AS (SELECT * FROM c) SELECT a.id * n AS v FROM c a, e ORDER BY 1
  SELECT id AS v FROM range(3) a FULL JOIN range(2, 5) b USING (id) ORDER BY 1 ¦ SELECT b.id AS v FROM range(3) a LEFT JOIN range(2, 5) b ON a.id = b.id ORDER BY a.id ¦ SELECT id AS v FROM range(3) a, range(3) b ¦ SELECT id AS v FROM range(4) a LEFT ANTI JOIN range(2) b ON a.id = b.id ORDER BY 1
  SELECT b AS v FROM (SELECT 1 AS a, a + 1 AS b) ¦ SELECT (SELECT count(*) FROM range(5) r WHERE r.id < t.i) AS v FROM ${PAIRS} ORDER BY i
`);

/** Those that Spark answers and the sandbox refuses by name, since DuckDB would answer otherwise. */
export const REFUSED = [
  ...lines(
    `string(1e10) ¦ upper(s) ¦ lower('İ') ¦ a = a ¦ string(a) ¦ round(i, -1) ¦ d DIV 2 ¦ i & 1 ¦ s RLIKE 'a' ¦ try_cast(s AS INT) ¦ hash(i) ¦ extract(SECOND FROM ts) ¦ timestamp('epoch') ¦ date('2024-05') ¦ date_format(ts, 'EEE')`,
  ),
].map((expression) => `SELECT ${expression} AS v FROM (${ROW})`);

export const ALL_QUERIES = [
  ...EXPRESSIONS.map((expression) => `SELECT ${expression} AS v FROM (${ROW})`),
  ...QUERIES,
  ...REFUSED,
];

/** Short enough for a test's name. */
export const titleOf = (query: string): string => query.replace(` AS v FROM (${ROW})`, '').replace(PAIRS, 't');

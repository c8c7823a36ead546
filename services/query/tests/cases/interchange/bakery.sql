SELECT setseed(0.5);
CREATE SCHEMA mart;
CREATE TABLE mart.towns AS SELECT * FROM (VALUES (1, 'north'), (2, 'south'), (3, NULL)) t (id, coast);
CREATE TABLE mart.buyers AS
SELECT n AS id, 'Buyer ' || n AS name, (ARRAY['gold', 'plain', NULL])[1 + n % 3] AS tier, 1 + n % 4 AS town_id
FROM generate_series(1, 20) n;
CREATE TABLE mart.sales AS
SELECT n AS id, nullif(floor(random() * 19)::int, 0) * 2 AS buyer_id,
       timestamp '2024-01-01' + floor(random() * 90 * 24) * interval '1 hour' AS sold_at,
       date '2024-02-01' + floor(random() * 90)::int AS sent_on,
       (ARRAY['paid', 'paid', 'void', NULL])[1 + floor(random() * 4)] AS state, random() < 0.3 AS is_gift,
       nullif(floor(random() * 40)::int, 7) * 1.25 AS amount, 1 + floor(random() * 5)::int AS loaves
FROM generate_series(1, 400) n;
CREATE TABLE mart.returns AS SELECT id AS sale_id FROM mart.sales WHERE id % 7 = 0;
CREATE TABLE mart.flour AS
SELECT timestamp '2024-01-01' + d * interval '1 day' + bin * interval '1 hour' AS counted_at, bin, d * 3 + bin AS kilos
FROM generate_series(0, 70, 5) d, generate_series(1, 3) bin;

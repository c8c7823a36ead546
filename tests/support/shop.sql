-- An invented shop, as awkward as real databases are. Few keys are declared, and the data is seeded.
SELECT setseed(0.42);
CREATE SCHEMA sales;
CREATE SCHEMA hr;
CREATE TYPE sales.order_status AS ENUM ('paid', 'shipped', 'cancelled');

CREATE TABLE sales.customers (
    id serial PRIMARY KEY, first_name text, last_name text, country text, is_active boolean,
    password_hash text, signup_ts bigint, profile jsonb
);
INSERT INTO sales.customers (first_name, last_name, country, is_active, password_hash, signup_ts, profile)
SELECT (ARRAY['Ash', 'Birch', 'Cedar', 'Elm', 'Fir'])[1 + n % 5], 'No' || (n % 37),
       (ARRAY['Brazil', 'Germany', 'USA', 'Japan', NULL])[1 + floor(random() * 5)], random() < 0.7, md5(n::text),
       1640995200 + floor(random() * 63000000),
       jsonb_build_object('plan', (ARRAY['free', 'pro', 'team'])[1 + floor(random() * 3)], 'seats', 1 + n % 9,
                          'it''s', 'odd', 'device', jsonb_build_object('os', (ARRAY['iOS', 'Android'])[1 + n % 2]))
FROM generate_series(1, 200) AS n;

CREATE TABLE sales.categories (category_id int, category_name text);
INSERT INTO sales.categories VALUES (1, 'Tools'), (2, 'Garden'), (3, 'Kitchen');

CREATE TABLE sales."Products" ("ProductID" int PRIMARY KEY, "ProductName" text, "CategoryID" int, "UnitPrice" money, "TaxRate" real);
INSERT INTO sales."Products"
SELECT n, 'Widget ' || chr(64 + n), nullif(n % 4, 0), (n * 1.25)::numeric, 0.05 * (1 + n % 3) FROM generate_series(1, 20) AS n;

CREATE TABLE sales.orders (
    order_id int NOT NULL, customer_id int, ordered_at timestamptz NOT NULL, shipped_at timestamptz,
    status sales.order_status, total_amount numeric(12, 2), shipping_fee numeric(6, 2)
) PARTITION BY RANGE (ordered_at);
CREATE TABLE sales.orders_2023 PARTITION OF sales.orders FOR VALUES FROM ('2022-12-01') TO ('2024-01-01');
CREATE TABLE sales.orders_2024 PARTITION OF sales.orders FOR VALUES FROM ('2024-01-01') TO ('2025-02-01');
INSERT INTO sales.orders
SELECT n, 1 + floor(random() * 205), at, at + interval '3 days', (enum_range(NULL::sales.order_status))[1 + floor(random() * 3)],
       round((random() * 300)::numeric, 2), n % 7
FROM (SELECT n, timestamptz '2023-01-01 00:00+00' + random() * interval '730 days' AS at FROM generate_series(1, 2500) AS n) AS times;

CREATE TABLE sales.order_items (order_id int, product_id int, quantity int, unit_price numeric(8, 2));
INSERT INTO sales.order_items
SELECT order_id, 1 + floor(random() * 20), 1 + floor(random() * 4), round((random() * 40)::numeric, 2)
FROM sales.orders, generate_series(1, 1 + order_id % 3);

CREATE TABLE sales.payments (id serial PRIMARY KEY, order_id int, paid_on int, method text, currency char(3), amount numeric(12, 2));
INSERT INTO sales.payments (order_id, paid_on, method, currency, amount)
SELECT order_id, to_char(ordered_at AT TIME ZONE 'UTC', 'YYYYMMDD')::int, (ARRAY['credit_card', 'bank_transfer'])[part],
       (ARRAY['USD', 'EUR'])[1 + order_id % 2], round(total_amount / 2, 2)
FROM sales.orders, generate_series(1, 2) AS part;

CREATE VIEW sales.big_spenders AS
SELECT customer_id, sum(total_amount) AS lifetime_spend FROM sales.orders GROUP BY 1 HAVING sum(total_amount) > 2500;

CREATE TABLE sales.stock_snapshots (snapshot_date date, product_id int, on_hand int, PRIMARY KEY (snapshot_date, product_id));
INSERT INTO sales.stock_snapshots
SELECT day, product, floor(random() * 50) FROM generate_series(date '2024-01-01', '2024-03-20', '1 day') AS day, generate_series(1, 20) AS product;

CREATE TABLE sales.wallet_history (customer_id int, recorded_at timestamp, balance numeric);
INSERT INTO sales.wallet_history
SELECT 1 + floor(random() * 30), timestamp '2024-01-01' + n * interval '17 hours', floor(random() * 900) FROM generate_series(1, 150) AS n;

-- An export with a row for each line, and the invoice's own total on every one of them.
CREATE TABLE public.invoices (invoice_no text, invoice_date text, vendorcode text, linecost numeric, invoice_total numeric);
INSERT INTO public.invoices
SELECT 'INV-' || n, (date '2024-01-01' + n)::text, 'V' || n % 6, line * 10 + n, 1000 + n FROM generate_series(1, 60) AS n, generate_series(1, 1 + n % 4) AS line;

CREATE TABLE hr.offices (office_id int PRIMARY KEY, city text);
INSERT INTO hr.offices VALUES (1, 'Oslo'), (2, 'Lima'), (3, 'Pune');
CREATE TABLE hr.employees (
    employeeid int PRIMARY KEY, fullname text, managerid int REFERENCES hr.employees, office_id int REFERENCES hr.offices,
    birthdate date, hiredate date, salary numeric, age int, order_id int
);
INSERT INTO hr.employees
SELECT n, 'Staff ' || n, nullif(n / 5, 0), 1 + n % 3, date '1980-01-01' + n * 100, date '2020-01-01' + n * 40, 40000 + n * 1000, 20 + n, 900000 + n
FROM generate_series(1, 30) AS n;
CREATE TABLE hr.trips (
    trip_id int PRIMARY KEY, origin_office_id int, destination_office_id int, started_ms bigint, duration interval, distance_km float8
);
INSERT INTO hr.trips
SELECT n, 1 + n % 3, 1 + (n / 3) % 3, 1704067200000 + n * 50000000::bigint, n * interval '10 minutes', n * 12.5 FROM generate_series(1, 90) AS n;

CREATE TABLE public."门店日报" ("Order Date" date, "门店" text, "销售额" numeric, "2024" int, "a.b" text, "select" text, "50%" numeric);
INSERT INTO public."门店日报"
SELECT date '2024-05-01' + n % 10, (ARRAY['东城店', '西城店'])[1 + n % 2], n * 10.5, n, 'x' || n % 2, 'pick' || n % 3, n / 100.0 FROM generate_series(1, 40) AS n;

CREATE TABLE public.ledger (id bigint PRIMARY KEY, note text, amount numeric, reading float8);
INSERT INTO public.ledger VALUES
    (9007199254740993123, '<img src=x onerror=alert(1)>', 123000000000000000000.01, 'NaN'),
    (9007199254740993124, 'it''s; DROP TABLE ledger; --', 0.10, 1.5);
ANALYZE;

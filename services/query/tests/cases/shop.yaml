# Questions about tests/support/shop.sql with only its drafted model, each with SQL written apart from the compiler.
# The questions are model-written.
answered:
  how many customers are in Brazil: SELECT count(*) FROM sales.customers WHERE country = 'Brazil'
  Customers in the United States?: SELECT count(*) FROM sales.customers WHERE country = 'USA'
  德国有多少客户: SELECT count(*) FROM sales.customers WHERE country = 'Germany'
  customers not in Brazil or Japan: SELECT count(*) FROM sales.customers WHERE coalesce(country, '') NOT IN ('Brazil', 'Japan')
  number of active customers by plan: SELECT profile->>'plan', count(*) FROM sales.customers WHERE is_active GROUP BY 1
  how many inactive customers: SELECT count(*) FROM sales.customers WHERE NOT is_active
  average seats by os: SELECT profile#>>'{device,os}', avg((profile->>'seats')::int) FROM sales.customers GROUP BY 1
  customers who signed up in 2022 by quarter: >
    SELECT date_trunc('quarter', to_timestamp(signup_ts))::date, count(*) FROM sales.customers
    WHERE extract(year FROM to_timestamp(signup_ts)) = 2022 GROUP BY 1
  how many orders: SELECT count(*) FROM sales.orders
  orders per month in 2023: >
    SELECT date_trunc('month', ordered_at)::date, count(*) FROM sales.orders WHERE ordered_at < '2024-01-01' GROUP BY 1
  2024年每月的订单数: >
    SELECT date_trunc('month', ordered_at)::date, count(*) FROM sales.orders WHERE ordered_at >= '2024-01-01' GROUP BY 1
  orders shipped in March 2024: SELECT count(*) FROM sales.orders WHERE to_char(shipped_at, 'YYYYMM') = '202403'
  cancelled orders in March 2024: >
    SELECT count(*) FROM sales.orders WHERE status = 'cancelled' AND to_char(ordered_at, 'YYYYMM') = '202403'
  total order amount by country: >
    SELECT country, sum(total_amount) FROM sales.orders LEFT JOIN sales.customers ON id = customer_id GROUP BY 1
  revenue by status in Q2 2023: >
    SELECT status, sum(total_amount) FROM sales.orders WHERE to_char(ordered_at, 'YYYYQ') = '20232' GROUP BY 1
  average order value excluding cancelled: SELECT avg(total_amount) FROM sales.orders WHERE status <> 'cancelled'
  median shipping fee: SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY shipping_fee) FROM sales.orders
  how many orders with amount over 250.50: SELECT count(*) FROM sales.orders WHERE total_amount > 250.5
  top 3 customers by revenue in 2024: >
    SELECT first_name || ' ' || last_name, sum(total_amount) FROM sales.orders LEFT JOIN sales.customers ON id = customer_id
    WHERE ordered_at >= '2024-01-01' GROUP BY id ORDER BY 2 DESC LIMIT 3
  which status has the fewest orders: SELECT status, count(*) FROM sales.orders GROUP BY 1 ORDER BY 2 LIMIT 1
  how many customers placed orders in January 2023: >
    SELECT count(DISTINCT customer_id) FROM sales.orders WHERE to_char(ordered_at, 'YYYYMM') = '202301'
  revenue by category in 2023: >
    SELECT category_name, sum(quantity * unit_price) FROM sales.order_items JOIN sales.orders USING (order_id)
    JOIN sales."Products" ON "ProductID" = product_id LEFT JOIN sales.categories ON category_id = "CategoryID"
    WHERE ordered_at < '2024-01-01' GROUP BY 1
  total quantity and number of orders by status: >
    SELECT status, sum((SELECT sum(quantity) FROM sales.order_items i WHERE i.order_id = o.order_id)), count(*)
    FROM sales.orders o GROUP BY 1
  number of orders by product, top 2: >
    SELECT "ProductName", count(DISTINCT order_id) FROM sales.order_items JOIN sales."Products" ON "ProductID" = product_id
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2
  product price by category: >
    SELECT category_name, avg("UnitPrice"::numeric) FROM sales."Products"
    LEFT JOIN sales.categories ON category_id = "CategoryID" GROUP BY 1
  credit card payments per month in Q1 2024: >
    SELECT to_date((paid_on / 100)::text, 'YYYYMM'), count(*) FROM sales.payments
    WHERE method = 'credit_card' AND paid_on BETWEEN 20240101 AND 20240331 GROUP BY 1
  total payment amount by method: SELECT method, currency, sum(amount) FROM sales.payments GROUP BY 1, 2
  total payments in EUR: SELECT sum(amount) FROM sales.payments WHERE currency = 'EUR'
  number of big spenders by country: >
    SELECT country, count(*) FROM sales.big_spenders LEFT JOIN sales.customers ON id = customer_id GROUP BY 1
  total on hand: SELECT sum(on_hand) FROM sales.stock_snapshots WHERE snapshot_date = '2024-03-20'
  on hand by month: >
    SELECT date_trunc('month', snapshot_date)::date, sum(on_hand) FROM sales.stock_snapshots
    WHERE snapshot_date IN ('2024-01-31', '2024-02-29', '2024-03-20') GROUP BY 1
  total balance in February 2024: >
    SELECT sum(balance) FROM (SELECT DISTINCT ON (customer_id) balance FROM sales.wallet_history
    WHERE recorded_at < '2024-03-01' ORDER BY customer_id, recorded_at DESC) AS latest
  balance by month in Q1 2024: >
    SELECT month::date, (SELECT sum(balance) FROM (SELECT DISTINCT ON (customer_id) balance FROM sales.wallet_history
    WHERE recorded_at < month + '1 month' ORDER BY customer_id, recorded_at DESC) AS latest)
    FROM generate_series(timestamp '2024-01-01', '2024-03-01', '1 month') AS month
  how many invoices: SELECT 60
  number of invoice lines: SELECT count(*) FROM invoices
  how many vendors: SELECT 6
  line cost by vendor in January 2024: SELECT vendorcode, sum(linecost) FROM invoices WHERE invoice_date < '2024-02' GROUP BY 1
  employees hired in 2021 by city: >
    SELECT city, count(*) FROM hr.employees JOIN hr.offices USING (office_id) WHERE extract(year FROM hiredate) = 2021 GROUP BY 1
  average salary by manager: >
    SELECT m.fullname, avg(e.salary) FROM hr.employees e LEFT JOIN hr.employees m ON m.employeeid = e.managerid GROUP BY 1
  age by office: SELECT city, avg(age) FROM hr.employees JOIN hr.offices USING (office_id) GROUP BY 1
  total distance by origin city in January 2024: >
    SELECT city, sum(distance_km) FROM hr.trips JOIN hr.offices ON office_id = origin_office_id
    WHERE started_ms < 1706745600000 GROUP BY 1
  average duration of trips with destination Lima: >
    SELECT avg(extract(epoch FROM duration)) FROM hr.trips WHERE destination_office_id = 2
  各门店的销售额: SELECT "门店", sum("销售额") FROM "门店日报" GROUP BY 1
  东城店２０２４年５月１日到５日的销售额: SELECT sum("销售额") FROM "门店日报" WHERE "门店" = '东城店' AND "Order Date" <= '2024-05-05'
  销售额 by select: SELECT "select", sum("销售额") FROM "门店日报" GROUP BY 1
  销售额 by a.b: SELECT "a.b", sum("销售额") FROM "门店日报" GROUP BY 1
  average 50%: SELECT avg("50%") FROM "门店日报"
  orders in Q1 vs Q2 2023: &quarters >
    SELECT a, b, b - a, (b - a)::numeric / a FROM (
    SELECT count(*) FILTER (WHERE to_char(ordered_at, 'YYYYQ') = '20231') AS a,
    count(*) FILTER (WHERE to_char(ordered_at, 'YYYYQ') = '20232') AS b FROM sales.orders) AS counts
  2023年一季度和二季度的订单数对比: *quarters
  2023年3月一共有多少订单: SELECT count(*) FROM sales.orders WHERE to_char(ordered_at, 'YYYYMM') = '202303'
  orders between 5 and 20 in March 2023: >
    SELECT count(*) FROM sales.orders WHERE to_char(ordered_at, 'YYYYMM') = '202303' AND total_amount BETWEEN 5 AND 20
  customers from US vs Japan: SELECT country, count(*) FROM sales.customers WHERE country IN ('USA', 'Japan') GROUP BY 1
  compare Brazil and Japan customers: >
    SELECT country, count(*) FROM sales.customers WHERE country IN ('Brazil', 'Japan') GROUP BY 1
  which months in 2023 had revenue above 16000: >
    SELECT date_trunc('month', ordered_at)::date, sum(total_amount) FROM sales.orders WHERE ordered_at < '2024-01-01'
    GROUP BY 1 HAVING sum(total_amount) > 16000
  which statuses brought in more than $125,000: >
    SELECT status, sum(total_amount) FROM sales.orders GROUP BY 1 HAVING sum(total_amount) > 125000
  2023年的订单合计多少钱: SELECT sum(total_amount) FROM sales.orders WHERE ordered_at < '2024-01-01'
  how many products were sold: SELECT sum(quantity) FROM sales.order_items
  how many different products were sold: SELECT count(DISTINCT product_id) FROM sales.order_items
  Top 2 statuses by revenue. Return the status and number of orders.: >
    SELECT status, sum(total_amount), count(*) FROM sales.orders GROUP BY 1 ORDER BY 2 DESC LIMIT 2
  how many customers have no orders in March 2024: >
    SELECT count(*) FROM sales.customers WHERE NOT EXISTS
    (SELECT FROM sales.orders WHERE customer_id = id AND to_char(ordered_at, 'YYYYMM') = '202403')
  share of orders that are cancelled: SELECT avg((status = 'cancelled')::int) FROM sales.orders
  bottom 2 offices by total salary: >
    SELECT city, sum(salary) FROM hr.employees JOIN hr.offices USING (office_id) GROUP BY 1 ORDER BY 2 LIMIT 2
  how many customers have no country: SELECT count(*) FROM sales.customers WHERE country IS NULL
  how many products whose name contains "get a": SELECT 1
  2024年3月的订单人数: >
    SELECT count(DISTINCT customer_id) FROM sales.orders WHERE to_char(ordered_at, 'YYYYMM') = '202403'
  how many orders from customers who have cancelled orders: &all_their_orders >
    SELECT count(*) FROM sales.orders WHERE customer_id IN
    (SELECT customer_id FROM sales.orders WHERE status = 'cancelled')
  有已取消订单的客户的订单数: *all_their_orders

# Each with words that the reply must hold.
declined:
  customers who are likely to churn: likely to churn
  how many loyal customers: loyal
  customers over 50: what that number applies to
  how many customers who spent over 100 and under 200: what that number applies to
  how many customers under $20: what that number applies to
  超过50的客户数: 这个数字
  how many orders in Narnia: Narnia
  why did revenue drop: why
  revenue after discounts: discounts
  可能流失的客户: 可能流失
  total product price: would not mean anything
  total invoice total: repeated on every row
  order total amount by product: does not have a single product
  how many products in 2023: has no date
  shipped orders in March 2024: more than one way
  trips by city: more than one way
  orders on 03/04/2024: more than one way
  top 5 customers by country: what to count
  orders in Brazil or cancelled: ""
  orders excluding Brazil and cancelled: what each condition applies to
  revenue yesterday and orders today: ""
  hourly payments on 5 March 2024: no time of day
  total order id: ""
  revenue vs last month: ""
  revenue per customer by status: ""
  revenue in Q4 2023 vs Q4 2023: ""
  订单金额有多少笔: ""
  countries with no orders in March 2024: ""
  what percent of customers have cancelled orders: ""
  how many customers spent more than 3 times: ""
  单笔消费超过100的客户数: ""
  how many customers ordered in March 2024 and April 2024: ""
  average on hand in March 2024: ""
  category revenue in March 2024: ""

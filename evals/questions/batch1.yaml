# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: revenue yesterday
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18'
- project: demo
  question: How many new players did we get last week?
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16'
- project: demo
  question: DAU for the last 14 days
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-04' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: Can you show me revenue by channel for May?
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: installs by country this month
  sql: SELECT p.country AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-18 15:30:00' GROUP BY p.country ORDER BY d0
- project: demo
  question: What was ARPU last month?
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01') a LEFT JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') n ON true
- project: demo
  question: arppu by platform, last 30 days
  sql: SELECT p.platform AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY p.platform ORDER BY d0
- project: demo
  question: How many paying players did Japan have in April?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' AND p.country = 'Japan'
- project: demo
  question: weekly revenue from May 5 to June 15
  sql: SELECT date_trunc('week', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-05' AND x.ordered_at < '2025-06-16' GROUP BY date_trunc('week', x.ordered_at)::date ORDER BY d0
- project: demo
  question: top 3 countries by revenue last month
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country ORDER BY v DESC LIMIT 3
- project: demo
  question: Which channel brought the fewest installs in May?
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.channel ORDER BY v LIMIT 1
- project: demo
  question: average session length by platform
  sql: SELECT p.platform AS d0, avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id GROUP BY p.platform ORDER BY d0
- project: demo
  question: Please give me the number of orders by status for last week
  sql: SELECT x.status AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY x.status ORDER BY d0
- project: demo
  question: refund amount per month
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: What's the average DAU in May?
  sql: SELECT avg(v) AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('day', x.logged_in_at)::date) a
- project: demo
  question: MAU from March through May
  sql: SELECT date_trunc('month', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-03-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('month', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: pay rate by channel last month
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.channel) a LEFT JOIN (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel) n USING (d0) ORDER BY d0
- project: demo
  question: how many sessions have we had today
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-18' AND x.logged_in_at < '2025-06-18 15:30:00'
- project: demo
  question: Gem Chest revenue by country in May
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.product = 'Gem Chest' GROUP BY p.country ORDER BY d0
- project: demo
  question: daily installs from TikTok over the past 7 days
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-11' AND p.installed_at < '2025-06-18' AND p.channel = 'TikTok' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: average order value by server
  sql: SELECT p.server AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.server ORDER BY d0
- project: demo
  question: Break down last month's revenue by platform and product
  sql: SELECT p.platform AS d0, x.product AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform, x.product ORDER BY d0, d1
- project: demo
  question: total play time in minutes on Europe-1 yesterday
  sql: SELECT sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' AND p.server = 'Europe-1'
- project: demo
  question: How many players completed the tutorial last week?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16' AND x.event = 'tutorial_complete'
- project: demo
  question: failed orders by product this month
  sql: SELECT x.product AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' AND x.status = 'failed' GROUP BY x.product ORDER BY d0
- project: demo
  question: active players by version between May 20 and May 24
  sql: SELECT x.version AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-20' AND x.logged_in_at < '2025-05-25' GROUP BY x.version ORDER BY d0
- project: demo
  question: What was our best day for revenue in May?
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY v DESC LIMIT 1
- project: demo
  question: iOS revenue in the United States, last 30 days
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' AND p.platform = 'iOS' AND p.country = 'United States'
- project: demo
  question: number of shop_open events per day last week
  sql: SELECT date_trunc('day', x.happened_at)::date AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16' AND x.event = 'shop_open' GROUP BY date_trunc('day', x.happened_at)::date ORDER BY d0
- project: demo
  question: revenue and paying players by country for April
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) s0 FULL JOIN (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) s1 USING (d0) ORDER BY d0
- project: demo
  question: Hi, how much have we made so far this week?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: monthly new players by platform
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, p.platform AS d1, count(*) AS v FROM players p GROUP BY date_trunc('month', p.installed_at)::date, p.platform ORDER BY d0, d1
- project: demo
  question: top 2 products by number of paid orders in June so far
  sql: SELECT x.product AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY x.product ORDER BY v DESC LIMIT 2
- project: demo
  question: How many Android players were active on June 10?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-10' AND x.logged_in_at < '2025-06-11' AND p.platform = 'Android'
- project: demo
  question: WAU, 2 June to 15 June
  sql: SELECT date_trunc('week', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-02' AND x.logged_in_at < '2025-06-16' GROUP BY date_trunc('week', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: event counts by event type yesterday
  sql: SELECT x.event AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-17' AND x.happened_at < '2025-06-18' GROUP BY x.event ORDER BY d0
- project: demo
  question: which server has the highest ARPU this month
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-01' AND x.logged_in_at < '2025-06-18 15:30:00' GROUP BY p.server) a LEFT JOIN (SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.server) n USING (d0) ORDER BY v DESC LIMIT 1
- project: demo
  question: installs last month excluding Organic
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' AND (p.channel IS NULL OR p.channel NOT IN ('Organic'))
- project: demo
  question: Revenue from Japan, South Korea and China last week, by country
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND p.country IN ('Japan', 'South Korea', 'China') GROUP BY p.country ORDER BY d0
- project: demo
  question: how many sessions lasted between 10 and 30 minutes inclusive last week
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' AND x.minutes >= 10 AND x.minutes <= 30
- project: demo
  question: May revenue from products with "Gem" in the name
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.product ILIKE '%Gem%'
- project: demo
  question: How many players have never placed an order?
  sql: SELECT count(*) FROM players p WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.player_id = p.player_id)
- project: demo
  question: channels with more than 1,000 installs in May
  sql: SELECT * FROM (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.channel) s WHERE v > 1000 ORDER BY v DESC
- project: demo
  question: share of revenue by platform last month
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT p.platform AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform) s ORDER BY d0
- project: demo
  question: top 2 channels by revenue in each country
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.country AS d0, p.channel AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.country, p.channel) s) r WHERE rk <= 2 ORDER BY d0, v DESC
- project: demo
  question: Compare revenue in April vs May
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01') s0 CROSS JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') s1
- project: demo
  question: day 1 retention for players who installed in May
  sql: SELECT avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01'
- project: demo
  question: D7 retention by channel for April installs
  sql: SELECT p.channel AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 7 WHERE p.installed_at < '2025-06-11' AND p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: What percentage of orders were refunded in May?
  sql: SELECT (SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.status = 'refunded')::numeric / (SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') AS share
- project: demo
  question: new players by platform, March vs April
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.platform AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-03-01' AND p.installed_at < '2025-04-01' GROUP BY p.platform) s0 FULL JOIN (SELECT p.platform AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.platform) s1 USING (d0) ORDER BY d0
- project: demo
  question: 昨天新增多少玩家
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-17' AND p.installed_at < '2025-06-18'
- project: demo
  question: 近7天每天的收入
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-11' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 上个月各平台的活跃玩家数
  sql: SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.platform ORDER BY d0
- project: demo
  question: 帮我看下本月各渠道的收入
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 昨日DAU
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18'
- project: demo
  question: 5月份的ARPPU是多少？
  sql: SELECT sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: 上周付费人数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 各服务器近30天的付费率
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-19' AND x.logged_in_at < '2025-06-18' GROUP BY p.server) a LEFT JOIN (SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY p.server) n USING (d0) ORDER BY d0
- project: demo
  question: 4月收入最高的三个渠道
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.channel ORDER BY v DESC LIMIT 3
- project: demo
  question: 上周哪个国家新增最少
  sql: SELECT p.country AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.country ORDER BY v LIMIT 1
- project: demo
  question: 每个月的收入是多少
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 中国玩家上个月充了多少钱
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.country = 'China'
- project: demo
  question: iOS 近14天每日新增
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-04' AND p.installed_at < '2025-06-18' AND p.platform = 'iOS' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: 请问本月退款金额有多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 按商品看一下上周的订单数
  sql: SELECT x.product AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY x.product ORDER BY d0
- project: demo
  question: 近30天平均DAU
  sql: SELECT avg(v) AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-19' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date) a
- project: demo
  question: 各国家玩家的平均单次游戏时长
  sql: SELECT p.country AS d0, avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id GROUP BY p.country ORDER BY d0
- project: demo
  question: 今天到现在收入多少了
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-18' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 6月1日到6月10日每天的付费人数
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-11' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 5月各渠道分平台的新增
  sql: SELECT p.channel AS d0, p.platform AS d1, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.channel, p.platform ORDER BY d0, d1
- project: demo
  question: Monthly Pass 每月的收入
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Monthly Pass' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 上周登录次数按服务器拆一下
  sql: SELECT p.server AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY p.server ORDER BY d0
- project: demo
  question: 1.3.0版本的收入一共多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.version = '1.3.0'
- project: demo
  question: 4月份各国ARPU
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' GROUP BY p.country) a LEFT JOIN (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) n USING (d0) ORDER BY d0
- project: demo
  question: 安卓端上个月的平均订单金额
  sql: SELECT avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.platform = 'Android'
- project: demo
  question: 昨天有多少人打开过商店
  sql: SELECT count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-17' AND x.happened_at < '2025-06-18' AND x.event = 'shop_open'
- project: demo
  question: 上周支付失败的订单有几笔
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND x.status = 'failed'
- project: demo
  question: 5月新增最多的5天
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY v DESC LIMIT 5
- project: demo
  question: 看下Facebook渠道近7天的DAU
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-11' AND x.logged_in_at < '2025-06-18' AND p.channel = 'Facebook' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 3月31日至4月27日每周新增玩家
  sql: SELECT date_trunc('week', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-03-31' AND p.installed_at < '2025-04-28' GROUP BY date_trunc('week', p.installed_at)::date ORDER BY d0
- project: demo
  question: 本周各平台总游戏时长（分钟）
  sql: SELECT p.platform AS d0, sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-16' AND x.logged_in_at < '2025-06-18 15:30:00' GROUP BY p.platform ORDER BY d0
- project: demo
  question: 上月各商品的收入和付费人数
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product) s0 FULL JOIN (SELECT x.product AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product) s1 USING (d0) ORDER BY d0
- project: demo
  question: 累计一共有多少玩家
  sql: SELECT count(*) AS v FROM players p
- project: demo
  question: Asia-1服5月的MAU
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND p.server = 'Asia-1'
- project: demo
  question: 退款金额最高的商品是哪个
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' GROUP BY x.product ORDER BY v DESC LIMIT 1
- project: demo
  question: 近7天每天 level_complete 事件的次数
  sql: SELECT date_trunc('day', x.happened_at)::date AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-11' AND x.happened_at < '2025-06-18' AND x.event = 'level_complete' GROUP BY date_trunc('day', x.happened_at)::date ORDER BY d0
- project: demo
  question: 德国的iOS玩家4月新增了多少
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' AND p.country = 'Germany' AND p.platform = 'iOS'
- project: demo
  question: 除美国以外，上个月的收入是多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND (p.country IS NULL OR p.country NOT IN ('United States'))
- project: demo
  question: TikTok和Facebook两个渠道本月各新增多少
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-18 15:30:00' AND p.channel IN ('TikTok', 'Facebook') GROUP BY p.channel ORDER BY d0
- project: demo
  question: 5月金额大于10的已支付订单有多少笔
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.amount > 10
- project: demo
  question: 5月安装的玩家里，从没付过费的有多少
  sql: SELECT count(*) FROM players p WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.player_id = p.player_id AND o.status = 'paid')
- project: demo
  question: 上个月收入超过3000的国家有哪些，各是多少
  sql: SELECT * FROM (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country) s WHERE v > 3000 ORDER BY v DESC
- project: demo
  question: 上周各渠道新增占比
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.channel) s ORDER BY d0
- project: demo
  question: 每个平台收入最高的商品
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.platform AS d0, x.product AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.platform, x.product) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: demo
  question: 对比一下4月和5月的活跃玩家数
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01') s0 CROSS JOIN (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01') s1
- project: demo
  question: 上周新增玩家的次留
  sql: SELECT avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16'
- project: demo
  question: 5月新增用户的7日留存，分平台
  sql: SELECT p.platform AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 7 WHERE p.installed_at < '2025-06-11' AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.platform ORDER BY d0
- project: demo
  question: 各渠道3月和4月的收入对比
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-04-01' GROUP BY p.channel) s0 FULL JOIN (SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.channel) s1 USING (d0) ORDER BY d0
- project: demo
  question: 名字带Pack的商品上周收入多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND x.product ILIKE '%Pack%'
- project: demo
  question: 本月收入里iOS占多少比例
  sql: SELECT (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' AND p.platform = 'iOS')::numeric / (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00') AS share
- project: chinook
  question: total revenue in 2024
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: sales by country
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: How many customers do we have?
  sql: SELECT count(*) AS v FROM customer c
- project: chinook
  question: Show me monthly revenue for 2023
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: top 5 artists by revenue
  sql: SELECT ar.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 5
- project: chinook
  question: Which genre has the most tracks?
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: number of invoices per year from 2021 to 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: What's the average invoice total in Germany?
  sql: SELECT avg(i.total) AS v FROM invoice i WHERE i.billing_country = 'Germany'
- project: chinook
  question: Who are our top 5 customers by spend?
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY v DESC LIMIT 5
- project: chinook
  question: revenue by genre last year
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: tracks per media type
  sql: SELECT m.name AS d0, count(*) AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: could you pull revenue by support rep for 2024
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: How many albums does Iron Maiden have?
  sql: SELECT count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Iron Maiden'
- project: chinook
  question: quarterly sales 2022
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: units sold by media type
  sql: SELECT m.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: average track length in minutes by genre
  sql: SELECT g.name AS d0, avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: customers by country
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c GROUP BY c.country ORDER BY d0
- project: chinook
  question: How much did we sell last month?
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-05-01' AND i.invoice_date < '2025-06-01'
- project: chinook
  question: USA revenue by billing state
  sql: SELECT i.billing_state AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'USA' GROUP BY i.billing_state ORDER BY d0
- project: chinook
  question: top 3 artists by number of albums
  sql: SELECT ar.name AS d0, count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: Rock revenue by year, 2021 through 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Rock' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: How many invoices were billed to Canada in 2023?
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND i.billing_country = 'Canada'
- project: chinook
  question: employees by job title
  sql: SELECT e.title AS d0, count(*) AS v FROM employee e GROUP BY e.title ORDER BY d0
- project: chinook
  question: which media type brings in the least revenue
  sql: SELECT m.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY v LIMIT 1
- project: chinook
  question: What is the largest invoice total we've had?
  sql: SELECT max(i.total) AS v FROM invoice i
- project: chinook
  question: how many customers does Jane Peacock look after
  sql: SELECT count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name = 'Jane Peacock'
- project: chinook
  question: revenue and invoice count by country in 2024
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country) s0 FULL JOIN (SELECT i.billing_country AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country) s1 USING (d0) ORDER BY d0
- project: chinook
  question: Best-selling album by revenue?
  sql: SELECT al.title AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id GROUP BY al.album_id, al.title ORDER BY v DESC LIMIT 1
- project: chinook
  question: How many tracks are in the Grunge playlist?
  sql: SELECT count(*) FROM playlist_track pt JOIN playlist p USING (playlist_id) WHERE p.name = 'Grunge'
- project: chinook
  question: sales between March 1 and June 30, 2024
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-03-01' AND i.invoice_date < '2024-07-01'
- project: chinook
  question: avg track price per media type
  sql: SELECT m.name AS d0, avg(t.unit_price) AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: How many distinct customers bought something in 2022?
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: Brazil sales by city please
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'Brazil' GROUP BY i.billing_city ORDER BY d0
- project: chinook
  question: revenue by genre and media type in 2023
  sql: SELECT g.name AS d0, m.name AS d1, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY g.genre_id, g.name, m.media_type_id, m.name ORDER BY d0, d1
- project: chinook
  question: Metallica revenue by album
  sql: SELECT al.title AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Metallica' GROUP BY al.album_id, al.title ORDER BY d0
- project: chinook
  question: Which month of 2023 had the highest revenue?
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY v DESC LIMIT 1
- project: chinook
  question: year to date revenue
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-06-18 15:30:00'
- project: chinook
  question: 2024 revenue outside the USA
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND (i.billing_country IS NULL OR i.billing_country NOT IN ('USA'))
- project: chinook
  question: number of tracks in Jazz, Blues and Classical, per genre
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Jazz', 'Blues', 'Classical') GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: How many invoices have a total between 5 and 10?
  sql: SELECT count(*) AS v FROM invoice i WHERE i.total >= 5 AND i.total <= 10
- project: chinook
  question: how many tracks have "love" in the name
  sql: SELECT count(*) AS v FROM track t WHERE t.name ILIKE '%love%'
- project: chinook
  question: How many tracks have no composer?
  sql: SELECT count(*) AS v FROM track t WHERE t.composer IS NULL
- project: chinook
  question: Which artists have no albums?
  sql: SELECT name FROM artist a WHERE NOT EXISTS (SELECT 1 FROM album b WHERE b.artist_id = a.artist_id) ORDER BY 1
- project: chinook
  question: countries with total revenue over 100
  sql: SELECT * FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i GROUP BY i.billing_country) s WHERE v > 100 ORDER BY v DESC
- project: chinook
  question: each genre's share of total revenue
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s ORDER BY d0
- project: chinook
  question: top country by revenue for each support rep
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT e.first_name || ' ' || e.last_name AS d0, i.billing_country AS d1, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name, i.billing_country) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: chinook
  question: revenue 2023 vs 2024
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01') s0 CROSS JOIN (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01') s1
- project: chinook
  question: What share of 2024 revenue came from Canada?
  sql: SELECT (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_country = 'Canada')::numeric / (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01') AS share
- project: chinook
  question: List the customers who have a company on file
  sql: SELECT c.first_name || ' ' || c.last_name FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.company IS NOT NULL ORDER BY 1
- project: chinook
  question: How many tracks are longer than 10 minutes?
  sql: SELECT count(*) AS v FROM track t WHERE t.milliseconds > 600000
- project: chinook
  question: 2023年总销售额是多少
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: 2024年各国家的销售额
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 一共有多少首歌
  sql: SELECT count(*) AS v FROM track t
- project: chinook
  question: 帮我看下2024年每个月的收入
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 销售额最高的5个流派
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 5
- project: chinook
  question: 美国有多少客户
  sql: SELECT count(*) AS v FROM customer c WHERE c.country = 'USA'
- project: chinook
  question: 哪个国家的发票数量最多
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i GROUP BY i.billing_country ORDER BY v DESC LIMIT 1
- project: chinook
  question: 每个流派有多少首曲目
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 2021到2024年每年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 去年平均每张发票多少钱
  sql: SELECT avg(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 消费最多的前3名客户
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 各媒体类型的销售额
  sql: SELECT m.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: 每位销售代表负责多少客户
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: U2有几张专辑
  sql: SELECT count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'U2'
- project: chinook
  question: 2023年各季度的发票数
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 摇滚乐2024年卖了多少钱
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Rock'
- project: chinook
  question: 加拿大各城市的销售额
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'Canada' GROUP BY i.billing_city ORDER BY d0
- project: chinook
  question: 曲目最多的3位艺人
  sql: SELECT ar.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 请问上个月开了多少张发票
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2025-05-01' AND i.invoice_date < '2025-06-01'
- project: chinook
  question: Jazz曲目的平均时长是多少分钟
  sql: SELECT avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Jazz'
- project: chinook
  question: 法国2022年的revenue
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' AND i.billing_country = 'France'
- project: chinook
  question: 各流派的销量
  sql: SELECT g.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 公司有多少名员工
  sql: SELECT count(*) AS v FROM employee e
- project: chinook
  question: 各国家的平均发票金额
  sql: SELECT i.billing_country AS d0, avg(i.total) AS v FROM invoice i GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: Led Zeppelin的总销售额
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Led Zeppelin'
- project: chinook
  question: 2024年上半年的销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2024-07-01'
- project: chinook
  question: 收录曲目最多的专辑是哪张
  sql: SELECT al.title AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id GROUP BY al.album_id, al.title ORDER BY v DESC LIMIT 1
- project: chinook
  question: 2022到2024年，每年每位销售代表的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, e.first_name || ' ' || e.last_name AS d1, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date, e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0, d1
- project: chinook
  question: 德国2023年有多少位客户下过单
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND i.billing_country = 'Germany'
- project: chinook
  question: 本月销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-06-01' AND i.invoice_date < '2025-06-18 15:30:00'
- project: chinook
  question: 员工按城市分布
  sql: SELECT e.city AS d0, count(*) AS v FROM employee e GROUP BY e.city ORDER BY d0
- project: chinook
  question: 2022年销售额最低的是哪个季度
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY v LIMIT 1
- project: chinook
  question: 美国市场各流派的销售额
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.billing_country = 'USA' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 2023年各国的销售额和发票数
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country) s0 FULL JOIN (SELECT i.billing_country AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country) s1 USING (d0) ORDER BY d0
- project: chinook
  question: 曲目的平均单价
  sql: SELECT avg(t.unit_price) AS v FROM track t
- project: chinook
  question: Queen每张专辑有多少首歌
  sql: SELECT al.title AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Queen' GROUP BY al.album_id, al.title ORDER BY d0
- project: chinook
  question: 销售额最高的城市是哪个
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i GROUP BY i.billing_city ORDER BY v DESC LIMIT 1
- project: chinook
  question: 不算Rock，其他流派的销售额合计多少
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE (g.name IS NULL OR g.name NOT IN ('Rock'))
- project: chinook
  question: 德国、法国、英国的销售额分别是多少
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country IN ('Germany', 'France', 'United Kingdom') GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 金额超过15的发票有几张
  sql: SELECT count(*) AS v FROM invoice i WHERE i.total > 15
- project: chinook
  question: 列出标题里带Greatest的专辑
  sql: SELECT al.title FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE al.title ILIKE '%Greatest%' ORDER BY 1
- project: chinook
  question: 没填公司的客户有多少
  sql: SELECT count(*) AS v FROM customer c WHERE c.company IS NULL
- project: chinook
  question: 从来没卖出去过的曲目有多少首
  sql: SELECT count(*) FROM track t WHERE NOT EXISTS (SELECT 1 FROM invoice_line l WHERE l.track_id = t.track_id)
- project: chinook
  question: 专辑数超过5张的艺人及其专辑数
  sql: SELECT * FROM (SELECT ar.name AS d0, count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name) s WHERE v > 5 ORDER BY v DESC
- project: chinook
  question: 各国销售额占比
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i GROUP BY i.billing_country) s ORDER BY d0
- project: chinook
  question: 2021到2024年，每年销售额最高的国家
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT date_trunc('year', i.invoice_date)::date AS d0, i.billing_country AS d1, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date, i.billing_country) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: chinook
  question: 美国2022年和2023年的销售额对比
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' AND i.billing_country = 'USA') s0 CROSS JOIN (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND i.billing_country = 'USA') s1
- project: chinook
  question: Metal占总销售额的百分之多少
  sql: SELECT (SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Metal')::numeric / (SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id) AS share
- project: chinook
  question: 累计消费超过45的客户有几个
  sql: SELECT count(*) FROM (SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.customer_id, c.first_name || ' ' || c.last_name) s WHERE v > 45
- project: chinook
  question: 时长在3到5分钟之间的歌有多少首
  sql: SELECT count(*) AS v FROM track t WHERE t.milliseconds >= 180000 AND t.milliseconds <= 300000

# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: What did we make in revenue yesterday?
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: How much revenue have we brought in this month?
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: all-time revenue
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid'
- project: demo
  question: Show me daily revenue for the last 10 days
  sql: SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-08 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: Japan revenue last week
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('Japan') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: How much did Android players spend in May?
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.platform IN ('Android') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: iOS revenue in the US on June 16
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.platform IN ('iOS') AND p.country IN ('United States') AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-17 00:00+00'
- project: demo
  question: Which country brought in the most revenue last week?
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.country ORDER BY sum(o.amount) DESC LIMIT 1
- project: demo
  question: What was our best day for revenue in May?
  sql: SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY sum(o.amount) DESC LIMIT 1
- project: demo
  question: What share of last month's revenue came from iOS?
  sql: SELECT (sum(o.amount) FILTER (WHERE p.platform IN ('iOS')))::numeric / sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: revenue share by channel in May
  sql: SELECT p.channel, (sum(o.amount))::numeric / sum(sum(o.amount)) OVER () FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: revenue by country and platform yesterday
  sql: SELECT p.country, p.platform, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY p.country, p.platform ORDER BY p.country, p.platform
- project: demo
  question: average daily revenue in May
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date) x(k, v)
- project: demo
  question: revenue by app version last month
  sql: SELECT o.version, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.version ORDER BY o.version
- project: demo
  question: How many orders came in yesterday?
  sql: SELECT count(*) FROM orders o WHERE o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: number of failed orders this month
  sql: SELECT count(*) FROM orders o WHERE o.status IN ('failed') AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: How many orders were refunded in May?
  sql: SELECT count(*) FROM orders o WHERE o.status IN ('refunded') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: What percentage of orders failed last month?
  sql: SELECT (count(*) FILTER (WHERE o.status IN ('failed')))::numeric / count(*) FROM orders o WHERE o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: orders from South Korea this week
  sql: SELECT count(*) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE p.country IN ('South Korea') AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: paid orders today
  sql: SELECT count(*) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-18 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: How many paying players did we have in May?
  sql: SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: How many players bought a Gem Chest last month?
  sql: SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Gem Chest') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: How many players spent more than $50 in May?
  sql: SELECT count(*) FROM (SELECT o.player_id, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.player_id HAVING sum(o.amount) > 50 ORDER BY o.player_id) x
- project: demo
  question: refund amount by product in the last 60 days
  sql: SELECT o.product, sum(o.amount) FROM orders o WHERE o.status = 'refunded' AND o.ordered_at >= '2025-04-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY o.product ORDER BY o.product
- project: demo
  question: AOV by country last week
  sql: SELECT p.country, avg(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: average order value by month
  sql: SELECT date_trunc('month', o.ordered_at)::date, avg(o.amount) FROM orders o WHERE o.status = 'paid' GROUP BY date_trunc('month', o.ordered_at)::date ORDER BY date_trunc('month', o.ordered_at)::date
- project: demo
  question: ARPPU by channel over the last 30 days
  sql: SELECT p.channel, sum(o.amount) / count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: pay rate last week
  sql: SELECT (SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00')
- project: demo
  question: pay rate on iOS in May
  sql: SELECT (SELECT count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.platform IN ('iOS') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE p.platform IN ('iOS') AND l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00')
- project: demo
  question: new users by channel yesterday
  sql: SELECT p.channel, count(*) FROM players p WHERE p.installed_at >= '2025-06-17 00:00+00' AND p.installed_at < '2025-06-18 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: How many players signed up in March?
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-03-01 00:00+00' AND p.installed_at < '2025-04-01 00:00+00'
- project: demo
  question: TikTok installs per day in May
  sql: SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.channel IN ('TikTok') AND p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date
- project: demo
  question: top 3 countries for new players last month
  sql: SELECT p.country, count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY count(*) DESC LIMIT 3
- project: demo
  question: What percent of new players in May were organic?
  sql: SELECT (count(*) FILTER (WHERE p.channel IN ('Organic')))::numeric / count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00'
- project: demo
  question: How many players do we have in total?
  sql: SELECT count(*) FROM players p
- project: demo
  question: installs since June 5
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-05 00:00+00' AND p.installed_at < '2025-06-18 15:30+00'
- project: demo
  question: average new players per day last week
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.installed_at >= '2025-06-09 00:00+00' AND p.installed_at < '2025-06-16 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date) x(k, v)
- project: demo
  question: DAU trend for the last 14 days
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-04 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: daily active users by platform for each of the last 7 days
  sql: SELECT date_trunc('day', l.logged_in_at)::date, p.platform, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-11 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date, p.platform ORDER BY date_trunc('day', l.logged_in_at)::date, p.platform
- project: demo
  question: How many active players so far this week?
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-16 00:00+00' AND l.logged_in_at < '2025-06-18 15:30+00'
- project: demo
  question: average DAU last month
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date) x(k, v)
- project: demo
  question: active players on Asia-2 by day from May 22 to May 28
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE p.server IN ('Asia-2') AND l.logged_in_at >= '2025-05-22 00:00+00' AND l.logged_in_at < '2025-05-29 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: number of logins last week
  sql: SELECT count(*) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00'
- project: demo
  question: sessions per day this month
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(*) FROM logins l WHERE l.logged_in_at >= '2025-06-01 00:00+00' AND l.logged_in_at < '2025-06-18 15:30+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: logins by server in April
  sql: SELECT p.server, count(*) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-04-01 00:00+00' AND l.logged_in_at < '2025-05-01 00:00+00' GROUP BY p.server ORDER BY p.server
- project: demo
  question: playtime in minutes by country last week
  sql: SELECT p.country, sum(l.minutes) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: How many minutes was the longest session last week?
  sql: SELECT max(l.minutes) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00'
- project: demo
  question: events by type yesterday
  sql: SELECT e.event, count(*) FROM events e WHERE e.happened_at >= '2025-06-17 00:00+00' AND e.happened_at < '2025-06-18 00:00+00' GROUP BY e.event ORDER BY e.event
- project: demo
  question: daily level_complete events for the last 7 days
  sql: SELECT date_trunc('day', e.happened_at)::date, count(*) FROM events e WHERE e.event IN ('level_complete') AND e.happened_at >= '2025-06-11 00:00+00' AND e.happened_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', e.happened_at)::date ORDER BY date_trunc('day', e.happened_at)::date
- project: demo
  question: players who started the tutorial this month, count by channel
  sql: SELECT p.channel, count(DISTINCT e.player_id) FROM events e JOIN players p ON p.player_id = e.player_id WHERE e.event IN ('tutorial_start') AND e.happened_at >= '2025-06-01 00:00+00' AND e.happened_at < '2025-06-18 15:30+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: 今天到现在收入多少？
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-18 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 前天收入多少
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-17 00:00+00'
- project: demo
  question: 本月累计营收
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 最近7天每天的流水
  sql: SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-11 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: 按月看收入趋势
  sql: SELECT date_trunc('month', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' GROUP BY date_trunc('month', o.ordered_at)::date ORDER BY date_trunc('month', o.ordered_at)::date
- project: demo
  question: 5月月卡的收入是多少
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Monthly Pass') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: 上周收入最高的3个国家
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.country ORDER BY sum(o.amount) DESC LIMIT 3
- project: demo
  question: 4月哪个渠道收入最高？
  sql: SELECT p.channel, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY p.channel ORDER BY sum(o.amount) DESC LIMIT 1
- project: demo
  question: 对比一下本月iOS和安卓的收入
  sql: SELECT p.platform, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: 5月美国和日本的收入分别是多少
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('United States', 'Japan') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: 除了美国，上周其他国家总收入多少
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country NOT IN ('United States') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 上周按渠道和平台拆分收入
  sql: SELECT p.channel, p.platform, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.channel, p.platform ORDER BY p.channel, p.platform
- project: demo
  question: 上周日均收入
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date) x(k, v)
- project: demo
  question: TikTok渠道每周的收入
  sql: SELECT date_trunc('week', o.ordered_at)::date, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.channel IN ('TikTok') GROUP BY date_trunc('week', o.ordered_at)::date ORDER BY date_trunc('week', o.ordered_at)::date
- project: demo
  question: 今天有多少订单
  sql: SELECT count(*) FROM orders o WHERE o.ordered_at >= '2025-06-18 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 近10天每日订单量
  sql: SELECT date_trunc('day', o.ordered_at)::date, count(*) FROM orders o WHERE o.ordered_at >= '2025-06-08 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: 本月各平台订单数量
  sql: SELECT p.platform, count(*) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: 5月金额大于20美元的订单有多少笔
  sql: SELECT count(*) FROM orders o WHERE o.amount > 20 AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: 上周订单数最多的商品
  sql: SELECT o.product, count(*) FROM orders o WHERE o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY o.product ORDER BY count(*) DESC LIMIT 1
- project: demo
  question: 这个月英雄礼包卖了多少份
  sql: SELECT count(*) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Hero Bundle') AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 5月各平台付费人数
  sql: SELECT p.platform, count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: 最近14天每天的付费用户数
  sql: SELECT date_trunc('day', o.ordered_at)::date, count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-04 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: 4月付费玩家最多的前3个渠道
  sql: SELECT p.channel, count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY p.channel ORDER BY count(DISTINCT o.player_id) DESC LIMIT 3
- project: demo
  question: 每个月的退款金额
  sql: SELECT date_trunc('month', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'refunded' GROUP BY date_trunc('month', o.ordered_at)::date ORDER BY date_trunc('month', o.ordered_at)::date
- project: demo
  question: 上周客单价
  sql: SELECT avg(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 近7天每天的平均订单金额
  sql: SELECT date_trunc('day', o.ordered_at)::date, avg(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-11 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: 4月各国家的ARPPU
  sql: SELECT p.country, sum(o.amount) / count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: 昨天的ARPU
  sql: SELECT (SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00')
- project: demo
  question: 昨天新增了多少玩家
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-17 00:00+00' AND p.installed_at < '2025-06-18 00:00+00'
- project: demo
  question: 上个月各渠道新增
  sql: SELECT p.channel, count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: 近30天每日新增趋势
  sql: SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.installed_at >= '2025-05-19 00:00+00' AND p.installed_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date
- project: demo
  question: 每月各平台的新增玩家数
  sql: SELECT date_trunc('month', p.installed_at)::date, p.platform, count(*) FROM players p GROUP BY date_trunc('month', p.installed_at)::date, p.platform ORDER BY date_trunc('month', p.installed_at)::date, p.platform
- project: demo
  question: 上周新增最多的两个渠道
  sql: SELECT p.channel, count(*) FROM players p WHERE p.installed_at >= '2025-06-09 00:00+00' AND p.installed_at < '2025-06-16 00:00+00' GROUP BY p.channel ORDER BY count(*) DESC LIMIT 2
- project: demo
  question: 本月各国家新增玩家占比
  sql: SELECT p.country, (count(*))::numeric / sum(count(*)) OVER () FROM players p WHERE p.installed_at >= '2025-06-01 00:00+00' AND p.installed_at < '2025-06-18 15:30+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: 德国有多少玩家？
  sql: SELECT count(*) FROM players p WHERE p.country IN ('Germany')
- project: demo
  question: 6月10日以来的新增玩家数
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-10 00:00+00' AND p.installed_at < '2025-06-18 15:30+00'
- project: demo
  question: 5月平均每天新增多少人
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date) x(k, v)
- project: demo
  question: 最近7天日活走势
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-11 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: 昨天各服务器的日活
  sql: SELECT p.server, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY p.server ORDER BY p.server
- project: demo
  question: 上周有多少活跃玩家
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00'
- project: demo
  question: 近30天平均日活
  sql: SELECT avg(v) FROM (SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-05-19 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date) x(k, v)
- project: demo
  question: 5月活跃玩家最多的3个国家
  sql: SELECT p.country, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY count(DISTINCT l.player_id) DESC LIMIT 3
- project: demo
  question: 昨天的登录次数
  sql: SELECT count(*) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00'
- project: demo
  question: 上周时长超过60分钟的会话有多少次
  sql: SELECT count(*) FROM logins l WHERE l.minutes > 60 AND l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00'
- project: demo
  question: 5月各平台的登录次数
  sql: SELECT p.platform, count(*) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: 昨天平均每次登录玩多少分钟
  sql: SELECT avg(l.minutes) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00'
- project: demo
  question: 近14天各渠道的平均会话时长
  sql: SELECT p.channel, avg(l.minutes) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-04 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: 昨天有多少人完成了教程
  sql: SELECT count(DISTINCT e.player_id) FROM events e WHERE e.event IN ('tutorial_complete') AND e.happened_at >= '2025-06-17 00:00+00' AND e.happened_at < '2025-06-18 00:00+00'
- project: demo
  question: 最近7天每天打开商店的人数
  sql: SELECT date_trunc('day', e.happened_at)::date, count(DISTINCT e.player_id) FROM events e WHERE e.event IN ('shop_open') AND e.happened_at >= '2025-06-11 00:00+00' AND e.happened_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', e.happened_at)::date ORDER BY date_trunc('day', e.happened_at)::date
- project: demo
  question: 4月和5月的收入分别是多少
  sql: SELECT date_trunc('month', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY date_trunc('month', o.ordered_at)::date ORDER BY date_trunc('month', o.ordered_at)::date
- project: chinook
  question: How much revenue did we do in 2022?
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: sales in Q3 2023
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-07-01 00:00' AND i.invoice_date < '2023-10-01 00:00'
- project: chinook
  question: yearly revenue from 2021 to 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: Show monthly sales for 2023
  sql: SELECT date_trunc('month', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: Break down 2022 revenue by country
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: total revenue from Brazil
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country IN ('Brazil')
- project: chinook
  question: revenue by city in Germany
  sql: SELECT i.billing_city, sum(i.total) FROM invoice i WHERE i.billing_country IN ('Germany') GROUP BY i.billing_city ORDER BY i.billing_city
- project: chinook
  question: Which country had the highest revenue in 2024?
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY i.billing_country ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: Which city generates the most revenue?
  sql: SELECT i.billing_city, sum(i.total) FROM invoice i GROUP BY i.billing_city ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: How much has Helena Holý spent with us?
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id WHERE c.first_name || ' ' || c.last_name IN ('Helena Holý')
- project: chinook
  question: sales by support rep
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY e.first_name || ' ' || e.last_name
- project: chinook
  question: Which sales rep had the most revenue in 2023?
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY e.first_name || ' ' || e.last_name ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: France vs Germany sales in 2023
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.billing_country IN ('France', 'Germany') AND i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: each country's share of 2024 sales
  sql: SELECT i.billing_country, (sum(i.total))::numeric / sum(sum(i.total)) OVER () FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: revenue outside the USA in 2021
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country NOT IN ('USA') AND i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00'
- project: chinook
  question: quarterly USA sales in 2022
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.billing_country IN ('USA') AND i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: How many invoices do we have?
  sql: SELECT count(*) FROM invoice i
- project: chinook
  question: invoices per month in 2021
  sql: SELECT date_trunc('month', i.invoice_date)::date, count(*) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: How many invoices under $2 were there in 2024?
  sql: SELECT count(*) FROM invoice i WHERE i.total < 2 AND i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00'
- project: chinook
  question: top 2 countries by number of invoices
  sql: SELECT i.billing_country, count(*) FROM invoice i GROUP BY i.billing_country ORDER BY count(*) DESC LIMIT 2
- project: chinook
  question: What percentage of invoices are above $5?
  sql: SELECT (count(*) FILTER (WHERE i.total > 5))::numeric / count(*) FROM invoice i
- project: chinook
  question: avg invoice value in 2022
  sql: SELECT avg(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: average invoice total per year, 2021 to 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date, avg(i.total) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: smallest invoice amount in 2022
  sql: SELECT min(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: average total spend per customer
  sql: SELECT avg(v) FROM (SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY c.first_name || ' ' || c.last_name) x(k, v)
- project: chinook
  question: revenue by genre
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: Which genre made the most money in 2022?
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY g.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 1
- project: chinook
  question: Rock sales by month in 2024
  sql: SELECT date_trunc('month', i.invoice_date)::date, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Rock') AND i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: Rock vs Latin revenue
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Rock', 'Latin') GROUP BY g.name ORDER BY g.name
- project: chinook
  question: genres with more than $200 in revenue
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name HAVING sum(il.unit_price * il.quantity) > 200 ORDER BY g.name
- project: chinook
  question: top 5 artists by revenue
  sql: SELECT ar.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 5
- project: chinook
  question: Which album earned the most revenue?
  sql: SELECT al.title, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id GROUP BY al.title ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 1
- project: chinook
  question: sales by media type in 2023
  sql: SELECT mt.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN media_type mt ON mt.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: Latin sales by country
  sql: SELECT i.billing_country, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Latin') GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: units sold by genre in 2024
  sql: SELECT g.name, sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY g.name ORDER BY g.name
- project: chinook
  question: quantity sold per month in 2022
  sql: SELECT date_trunc('month', i.invoice_date)::date, sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: How many copies of Metallica tracks have we sold?
  sql: SELECT sum(il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Metallica')
- project: chinook
  question: total number of customers
  sql: SELECT count(*) FROM customer c
- project: chinook
  question: How many customers are in France?
  sql: SELECT count(*) FROM customer c WHERE c.country IN ('France')
- project: chinook
  question: countries with at least 4 customers
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country HAVING count(*) >= 4 ORDER BY c.country
- project: chinook
  question: What share of our customers are in Canada?
  sql: SELECT (count(*) FILTER (WHERE c.country IN ('Canada')))::numeric / count(*) FROM customer c
- project: chinook
  question: headcount by job title
  sql: SELECT e.title, count(*) FROM employee e GROUP BY e.title ORDER BY e.title
- project: chinook
  question: track count by genre
  sql: SELECT g.name, count(*) FROM track t JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: number of tracks per media type
  sql: SELECT mt.name, count(*) FROM track t JOIN media_type mt ON mt.media_type_id = t.media_type_id GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: How many tracks cost more than $1?
  sql: SELECT count(*) FROM track t WHERE t.unit_price > 1
- project: chinook
  question: How many songs are longer than 5 minutes?
  sql: SELECT count(*) FROM track t WHERE t.milliseconds > 300000
- project: chinook
  question: average track price by media type
  sql: SELECT mt.name, avg(t.unit_price) FROM track t JOIN media_type mt ON mt.media_type_id = t.media_type_id GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: How many albums do we carry?
  sql: SELECT count(*) FROM album al
- project: chinook
  question: top 3 artists by album count
  sql: SELECT ar.name, count(*) FROM album al JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY count(*) DESC LIMIT 3
- project: chinook
  question: How many playlists are there?
  sql: SELECT count(*) FROM playlist pl
- project: chinook
  question: 总销售额是多少
  sql: SELECT sum(i.total) FROM invoice i
- project: chinook
  question: 2022年第二季度的销售额
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-04-01 00:00' AND i.invoice_date < '2022-07-01 00:00'
- project: chinook
  question: 2021到2024年每年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: 看下2024年每个月的收入
  sql: SELECT date_trunc('month', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: 各个国家的销售额
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 德国的总收入
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country IN ('Germany')
- project: chinook
  question: 2023年美国各州的收入
  sql: SELECT i.billing_state, sum(i.total) FROM invoice i WHERE i.billing_country IN ('USA') AND i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY i.billing_state ORDER BY i.billing_state
- project: chinook
  question: 销售额最高的3个国家
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY sum(i.total) DESC LIMIT 3
- project: chinook
  question: 消费最多的客户是谁
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: 累计消费超过42美元的客户有哪些
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name HAVING sum(i.total) > 42 ORDER BY c.first_name || ' ' || c.last_name
- project: chinook
  question: 销售额超过150的国家
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country HAVING sum(i.total) > 150 ORDER BY i.billing_country
- project: chinook
  question: 哪个销售代表的总销售额最高
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: 2023年和2024年的收入分别是多少
  sql: SELECT date_trunc('year', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: 加拿大占总销售额的比例
  sql: SELECT (sum(i.total) FILTER (WHERE i.billing_country IN ('Canada')))::numeric / sum(i.total) FROM invoice i
- project: chinook
  question: 2023年美国以外的销售额
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country NOT IN ('USA') AND i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: 2023年4月到9月的总销售额
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-04-01 00:00' AND i.invoice_date < '2023-10-01 00:00'
- project: chinook
  question: 2022年开了多少张发票
  sql: SELECT count(*) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: 2024年每季度的发票数量
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, count(*) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: 金额超过15美元的发票有几张
  sql: SELECT count(*) FROM invoice i WHERE i.total > 15
- project: chinook
  question: 巴西有多少张发票
  sql: SELECT count(*) FROM invoice i WHERE i.billing_country IN ('Brazil')
- project: chinook
  question: 美国的发票数占比是多少
  sql: SELECT (count(*) FILTER (WHERE i.billing_country IN ('USA')))::numeric / count(*) FROM invoice i
- project: chinook
  question: 2023年发票的平均金额
  sql: SELECT avg(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: 单张发票最高金额是多少
  sql: SELECT max(i.total) FROM invoice i
- project: chinook
  question: 2022年有多少客户下过单
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: 消费总额超过40美元的客户有多少个
  sql: SELECT count(*) FROM (SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name HAVING sum(i.total) > 40 ORDER BY c.first_name || ' ' || c.last_name) x
- project: chinook
  question: 收入最高的5个音乐流派
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 5
- project: chinook
  question: 摇滚乐一共卖了多少钱
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Rock')
- project: chinook
  question: 2022年Latin流派每季度的收入
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Latin') AND i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: 各流派的收入占比
  sql: SELECT g.name, (sum(il.unit_price * il.quantity))::numeric / sum(sum(il.unit_price * il.quantity)) OVER () FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: 美国销售额最高的流派
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.billing_country IN ('USA') GROUP BY g.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 1
- project: chinook
  question: 销售额前三的艺人
  sql: SELECT ar.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 3
- project: chinook
  question: 哪张专辑收入最高
  sql: SELECT al.title, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id GROUP BY al.title ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 1
- project: chinook
  question: 各媒体类型的销售额
  sql: SELECT mt.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN media_type mt ON mt.media_type_id = t.media_type_id GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: Rock在各个国家的销售额
  sql: SELECT i.billing_country, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Rock') GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2024年的总销量是多少
  sql: SELECT sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00'
- project: chinook
  question: 2023年每月销量
  sql: SELECT date_trunc('month', i.invoice_date)::date, sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: 有多少客户买过Iron Maiden的歌
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Iron Maiden')
- project: chinook
  question: 各国家的客户数量
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country ORDER BY c.country
- project: chinook
  question: 美国有多少个客户
  sql: SELECT count(*) FROM customer c WHERE c.country IN ('USA')
- project: chinook
  question: 每个销售代表负责多少客户
  sql: SELECT e.first_name || ' ' || e.last_name, count(*) FROM customer c JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY e.first_name || ' ' || e.last_name
- project: chinook
  question: 公司有多少名员工
  sql: SELECT count(*) FROM employee e
- project: chinook
  question: 每个城市有多少员工
  sql: SELECT e.city, count(*) FROM employee e GROUP BY e.city ORDER BY e.city
- project: chinook
  question: 曲库里一共有多少首歌
  sql: SELECT count(*) FROM track t
- project: chinook
  question: 曲目最多的媒体类型
  sql: SELECT mt.name, count(*) FROM track t JOIN media_type mt ON mt.media_type_id = t.media_type_id GROUP BY mt.name ORDER BY count(*) DESC LIMIT 1
- project: chinook
  question: 歌曲数量最多的3个流派
  sql: SELECT g.name, count(*) FROM track t JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY count(*) DESC LIMIT 3
- project: chinook
  question: 曲目数超过25首的专辑
  sql: SELECT al.title, count(*) FROM track t JOIN album al ON al.album_id = t.album_id GROUP BY al.title HAVING count(*) > 25 ORDER BY al.title
- project: chinook
  question: 各流派曲目的平均价格
  sql: SELECT g.name, avg(t.unit_price) FROM track t JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: 歌曲平均时长是多少分钟
  sql: SELECT avg(t.milliseconds) / 60000.0 FROM track t
- project: chinook
  question: 哪个艺人的专辑最多
  sql: SELECT ar.name, count(*) FROM album al JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY count(*) DESC LIMIT 1
- project: chinook
  question: 有多少种音乐流派
  sql: SELECT count(*) FROM genre g

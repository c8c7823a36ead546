# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: How much revenue did we make in March?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-04-01'
- project: demo
  question: new players by day, last 30 days
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-19' AND p.installed_at < '2025-06-18' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: yesterday's DAU by country
  sql: SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' GROUP BY p.country ORDER BY d0
- project: demo
  question: Could you tell me how many players paid yesterday?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18'
- project: demo
  question: revenue per server this week
  sql: SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.server ORDER BY d0
- project: demo
  question: ARPU for Android in the last 30 days
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-19' AND x.logged_in_at < '2025-06-18' AND p.platform = 'Android') a LEFT JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' AND p.platform = 'Android') n ON true
- project: demo
  question: monthly ARPPU
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: Which 2 channels had the most paying players in May?
  sql: SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel ORDER BY v DESC LIMIT 2
- project: demo
  question: country with the lowest revenue last week
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY p.country ORDER BY v LIMIT 1
- project: demo
  question: orders per day for the last 7 days
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-11' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: What was the average order value last week?
  sql: SELECT avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: pay rate by country, April
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' GROUP BY p.country) a LEFT JOIN (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) n USING (d0) ORDER BY d0
- project: demo
  question: Show Referral installs by month
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.channel = 'Referral' GROUP BY date_trunc('month', p.installed_at)::date ORDER BY d0
- project: demo
  question: average DAU on iOS last week
  sql: SELECT avg(v) AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' AND p.platform = 'iOS' GROUP BY date_trunc('day', x.logged_in_at)::date) a
- project: demo
  question: how long is the average session on version 1.3.0
  sql: SELECT avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.version = '1.3.0'
- project: demo
  question: sessions per week from May 19 to June 15
  sql: SELECT date_trunc('week', x.logged_in_at)::date AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-19' AND x.logged_in_at < '2025-06-16' GROUP BY date_trunc('week', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: refund amount by product in May
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product ORDER BY d0
- project: demo
  question: I need revenue by channel and platform for the last 14 days
  sql: SELECT p.channel AS d0, p.platform AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-04' AND x.ordered_at < '2025-06-18' GROUP BY p.channel, p.platform ORDER BY d0, d1
- project: demo
  question: China MAU for April
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' AND p.country = 'China'
- project: demo
  question: How many orders failed yesterday?
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18' AND x.status = 'failed'
- project: demo
  question: players who opened the shop last week, count by platform
  sql: SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16' AND x.event = 'shop_open' GROUP BY p.platform ORDER BY d0
- project: demo
  question: Hero Bundle revenue by month
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Hero Bundle' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: Rank the top 3 servers by total play time in May, in minutes
  sql: SELECT p.server AS d0, sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.server ORDER BY v DESC LIMIT 3
- project: demo
  question: installs between April 10 and April 20
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-10' AND p.installed_at < '2025-04-21'
- project: demo
  question: What's the highest level anyone has completed?
  sql: SELECT max(x.level) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.event = 'level_complete'
- project: demo
  question: active players, paying players and revenue for last month
  sql: SELECT s0.v AS v0, s1.v AS v1, s2.v AS v2 FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01') s0 CROSS JOIN (SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') s1 CROSS JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') s2
- project: demo
  question: daily revenue in Japan last week pls
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND p.country = 'Japan' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: Number of events by version in May
  sql: SELECT x.version AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' GROUP BY x.version ORDER BY d0
- project: demo
  question: Which product had the most failed orders?
  sql: SELECT x.product AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'failed' GROUP BY x.product ORDER BY v DESC LIMIT 1
- project: demo
  question: Apple Search ARPPU last month
  sql: SELECT sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.channel = 'Apple Search'
- project: demo
  question: top 3 days by installs in April
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY v DESC LIMIT 3
- project: demo
  question: how many US players on America-2 logged in this month
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-01' AND x.logged_in_at < '2025-06-18 15:30:00' AND p.country = 'United States' AND p.server = 'America-2'
- project: demo
  question: monthly revenue split by product
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, x.product AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY date_trunc('month', x.ordered_at)::date, x.product ORDER BY d0, d1
- project: demo
  question: paid orders by platform today
  sql: SELECT p.platform AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-18' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.platform ORDER BY d0
- project: demo
  question: daily ARPU for June 9 to June 15
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY date_trunc('day', x.logged_in_at)::date) a LEFT JOIN (SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY date_trunc('day', x.ordered_at)::date) n USING (d0) ORDER BY d0
- project: demo
  question: Installs by server and platform in May, thanks
  sql: SELECT p.server AS d0, p.platform AS d1, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.server, p.platform ORDER BY d0, d1
- project: demo
  question: DAU on May 1st
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-05-02'
- project: demo
  question: How many orders last month had a status other than paid?
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND (x.status IS NULL OR x.status NOT IN ('paid'))
- project: demo
  question: daily installs from Germany and the United Kingdom combined, last 7 days
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-11' AND p.installed_at < '2025-06-18' AND p.country IN ('Germany', 'United Kingdom') GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: revenue from orders between 5 and 20 in April
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' AND x.amount >= 5 AND x.amount <= 20
- project: demo
  question: count of events with "tutorial" in the name last week, by event
  sql: SELECT x.event AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16' AND x.event ILIKE '%tutorial%' GROUP BY x.event ORDER BY d0
- project: demo
  question: How many players who installed in May had no logins last week?
  sql: SELECT count(*) FROM players p WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' AND NOT EXISTS (SELECT 1 FROM logins l WHERE l.player_id = p.player_id AND logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16')
- project: demo
  question: Which countries had more than 200 paying players in May?
  sql: SELECT * FROM (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country) s WHERE v > 200 ORDER BY v DESC
- project: demo
  question: revenue share by channel, last 30 days
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY p.channel) s ORDER BY d0
- project: demo
  question: For each platform, the top 3 countries by installs in May
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.platform AS d0, p.country AS d1, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.platform, p.country) s) r WHERE rk <= 3 ORDER BY d0, v DESC
- project: demo
  question: installs in the week of June 2 versus the week of June 9
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-02' AND p.installed_at < '2025-06-09') s0 CROSS JOIN (SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16') s1
- project: demo
  question: day-7 retention for TikTok players who installed in May
  sql: SELECT avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 7 WHERE p.installed_at < '2025-06-11' AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' AND p.channel = 'TikTok'
- project: demo
  question: D1 retention by install month, March to May
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-03-01' AND p.installed_at < '2025-06-01' GROUP BY date_trunc('month', p.installed_at)::date ORDER BY d0
- project: demo
  question: May revenue by channel without Organic and Referral
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND (p.channel IS NULL OR p.channel NOT IN ('Organic', 'Referral')) GROUP BY p.channel ORDER BY d0
- project: demo
  question: ARPPU April vs May by platform
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.platform AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.platform) s0 FULL JOIN (SELECT p.platform AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform) s1 USING (d0) ORDER BY d0
- project: demo
  question: 4月总收入
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01'
- project: demo
  question: 近7天各渠道新增人数
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-11' AND p.installed_at < '2025-06-18' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 上个月的月活是多少
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01'
- project: demo
  question: 你好，帮忙看看本周的付费人数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 昨天各商品卖了多少钱
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18' GROUP BY x.product ORDER BY d0
- project: demo
  question: 本月每天的新增玩家
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-18 15:30:00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: 5月iOS和安卓的ARPU分别是多少
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.platform) a LEFT JOIN (SELECT p.platform AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform) n USING (d0) ORDER BY d0
- project: demo
  question: 近30天各国家ARPPU
  sql: SELECT p.country AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY p.country ORDER BY d0
- project: demo
  question: 中国玩家4月的付费率
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' AND p.country = 'China') a LEFT JOIN (SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' AND p.country = 'China') n ON true
- project: demo
  question: 上周收入最高的服务器
  sql: SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY p.server ORDER BY v DESC LIMIT 1
- project: demo
  question: 5月活跃人数最少的两个国家
  sql: SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.country ORDER BY v LIMIT 2
- project: demo
  question: 近7天日活，按服务器分
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, p.server AS d1, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-11' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date, p.server ORDER BY d0, d1
- project: demo
  question: 3月份一共有多少订单
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-04-01'
- project: demo
  question: 各渠道上周的平均单次登录时长
  sql: SELECT p.channel AS d0, avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY p.channel ORDER BY d0
- project: demo
  question: TikTok渠道累计收入
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.channel = 'TikTok'
- project: demo
  question: 上周日均活跃玩家多少
  sql: SELECT avg(v) AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY date_trunc('day', x.logged_in_at)::date) a
- project: demo
  question: 4月7日到5月4日，按周看收入
  sql: SELECT date_trunc('week', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-07' AND x.ordered_at < '2025-05-05' GROUP BY date_trunc('week', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 每个月有多少笔退款订单
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 5月买过Gem Chest的有多少人
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.product = 'Gem Chest'
- project: demo
  question: 每月的平均订单金额
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 英国玩家上周的总游戏时长是多少分钟
  sql: SELECT sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' AND p.country = 'United Kingdom'
- project: demo
  question: 查一下5月20日各版本的DAU
  sql: SELECT x.version AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-20' AND x.logged_in_at < '2025-05-21' GROUP BY x.version ORDER BY d0
- project: demo
  question: 昨天 level_start 触发了多少次
  sql: SELECT count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-17' AND x.happened_at < '2025-06-18' AND x.event = 'level_start'
- project: demo
  question: 各渠道每月新增
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, p.channel AS d1, count(*) AS v FROM players p GROUP BY date_trunc('month', p.installed_at)::date, p.channel ORDER BY d0, d1
- project: demo
  question: 5月充值金额最高的玩家是哪个，充了多少
  sql: SELECT p.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.player_id ORDER BY v DESC LIMIT 1
- project: demo
  question: 6月10日以来新增了多少人
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-10' AND p.installed_at < '2025-06-18 15:30:00'
- project: demo
  question: Asia-2服近14天的每日收入
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-04' AND x.ordered_at < '2025-06-18' AND p.server = 'Asia-2' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 5月各国的新增和收入
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.country AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.country) s0 FULL JOIN (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country) s1 USING (d0) ORDER BY d0
- project: demo
  question: 今天各渠道的installs
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-18' AND p.installed_at < '2025-06-18 15:30:00' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 4月收入最低的3天
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY v LIMIT 3
- project: demo
  question: 本月各平台各状态的订单数
  sql: SELECT p.platform AS d0, x.status AS d1, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.platform, x.status ORDER BY d0, d1
- project: demo
  question: 日本iOS玩家5月贡献了多少收入
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.country = 'Japan' AND p.platform = 'iOS'
- project: demo
  question: 过去10天每天的登录次数
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-08' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 哪个国家5月的ARPU最高
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.country) a LEFT JOIN (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country) n USING (d0) ORDER BY v DESC LIMIT 1
- project: demo
  question: 美国玩家的累计退款金额
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND p.country = 'United States'
- project: demo
  question: 5月各渠道完成新手教程的人数
  sql: SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' AND x.event = 'tutorial_complete' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 各国家玩家总数
  sql: SELECT p.country AS d0, count(*) AS v FROM players p GROUP BY p.country ORDER BY d0
- project: demo
  question: 上周非自然量的新增有多少
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' AND (p.channel IS NULL OR p.channel NOT IN ('Organic'))
- project: demo
  question: 5月Asia-1和Asia-2两个服合计的活跃人数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND p.server IN ('Asia-1', 'Asia-2')
- project: demo
  question: 本月单次时长在30到60分钟（含）的登录次数
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-01' AND x.logged_in_at < '2025-06-18 15:30:00' AND x.minutes >= 30 AND x.minutes <= 60
- project: demo
  question: 商品名包含Gem的订单上周有多少笔
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND x.product ILIKE '%Gem%'
- project: demo
  question: 从来没打开过商店的玩家有多少
  sql: SELECT count(*) FROM players p WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.player_id = p.player_id AND e.event = 'shop_open')
- project: demo
  question: 上周登录次数不少于10次的玩家有多少
  sql: SELECT count(*) FROM (SELECT p.player_id AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY p.player_id) s WHERE v >= 10
- project: demo
  question: 4月各国家收入占总收入的比例
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) s ORDER BY d0
- project: demo
  question: 5月各服务器收入前二的商品
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.server AS d0, x.product AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.server, x.product) s) r WHERE rk <= 2 ORDER BY d0, v DESC
- project: demo
  question: 各渠道新增对比：4月 vs 5月
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.channel) s0 FULL JOIN (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.channel) s1 USING (d0) ORDER BY d0
- project: demo
  question: 6月1日到6月7日每天新增玩家的次日留存
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-08' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: 4月新增玩家各国家的14日留存率
  sql: SELECT p.country AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 14 WHERE p.installed_at < '2025-06-04' AND p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.country ORDER BY d0
- project: demo
  question: 上周失败订单占全部订单的比例
  sql: SELECT (SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND x.status = 'failed')::numeric / (SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16') AS share
- project: demo
  question: 昨天和前天的DAU对比
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18') s0 CROSS JOIN (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-16' AND x.logged_in_at < '2025-06-17') s1
- project: chinook
  question: How many invoices did we issue in 2022?
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: annual revenue 2021 to 2023
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: Germany revenue by city
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'Germany' GROUP BY i.billing_city ORDER BY d0
- project: chinook
  question: Show me the top 3 genres by revenue in 2024
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: average invoice total
  sql: SELECT avg(i.total) AS v FROM invoice i
- project: chinook
  question: customers per state in the USA
  sql: SELECT c.state AS d0, count(*) AS v FROM customer c WHERE c.country = 'USA' GROUP BY c.state ORDER BY d0
- project: chinook
  question: What did we earn from Pearl Jam tracks?
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Pearl Jam'
- project: chinook
  question: Which country spent the most in 2021?
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01' GROUP BY i.billing_country ORDER BY v DESC LIMIT 1
- project: chinook
  question: how many genres do we have
  sql: SELECT count(*) FROM genre
- project: chinook
  question: monthly sales January to May 2025
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-06-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: units sold by year, 2022-2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: top 3 albums by track count
  sql: SELECT al.title AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id GROUP BY al.album_id, al.title ORDER BY v DESC LIMIT 3
- project: chinook
  question: Please show the average invoice by support rep
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, avg(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: Total running time of Led Zeppelin's tracks in minutes
  sql: SELECT sum(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Led Zeppelin'
- project: chinook
  question: revenue last quarter by country
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-04-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: How many invoices does Frank Harris have?
  sql: SELECT count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE c.first_name || ' ' || c.last_name = 'Frank Harris'
- project: chinook
  question: Metal revenue by country
  sql: SELECT i.billing_country AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Metal' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: which support rep has the fewest invoices among those with any
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY v LIMIT 1
- project: chinook
  question: number of customers who purchased in 2024, by country
  sql: SELECT i.billing_country AS d0, count(DISTINCT i.customer_id) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: average length of a TV Shows genre track in minutes
  sql: SELECT avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'TV Shows'
- project: chinook
  question: How many employees are based in Calgary?
  sql: SELECT count(*) AS v FROM employee e WHERE e.city = 'Calgary'
- project: chinook
  question: top 2 billing cities by revenue in 2024
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_city ORDER BY v DESC LIMIT 2
- project: chinook
  question: revenue from Protected AAC audio file tracks in 2023
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND m.name = 'Protected AAC audio file'
- project: chinook
  question: I'd like 2024 revenue by quarter and support rep
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, e.first_name || ' ' || e.last_name AS d1, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date, e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0, d1
- project: chinook
  question: Who's the best-selling Rock artist by revenue?
  sql: SELECT ar.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Rock' GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: sales last week
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-06-09' AND i.invoice_date < '2025-06-16'
- project: chinook
  question: track count and average price by genre
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s0 FULL JOIN (SELECT g.name AS d0, avg(t.unit_price) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: How many distinct tracks were sold in 2023?
  sql: SELECT count(DISTINCT il.track_id) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: France invoices per year, 2021 to 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_country = 'France' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: biggest invoice total in 2023
  sql: SELECT max(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: Deep Purple tracks per album
  sql: SELECT al.title AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Deep Purple' GROUP BY al.album_id, al.title ORDER BY d0
- project: chinook
  question: what was revenue from Oct 15 2023 to Jan 15 2024
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-10-15' AND i.invoice_date < '2024-01-16'
- project: chinook
  question: avg file size in bytes by genre
  sql: SELECT g.name AS d0, avg(t.bytes) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: Which artist sold the most units in 2022?
  sql: SELECT ar.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: how many people report directly to Nancy Edwards
  sql: SELECT count(*) FROM employee e JOIN employee m ON m.employee_id = e.reports_to WHERE m.first_name = 'Nancy' AND m.last_name = 'Edwards'
- project: chinook
  question: Canada revenue by genre in 2024
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_country = 'Canada' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: hi! how many customers are in Brazil?
  sql: SELECT count(*) AS v FROM customer c WHERE c.country = 'Brazil'
- project: chinook
  question: top 3 genres by revenue, leaving out Rock
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE (g.name IS NULL OR g.name NOT IN ('Rock')) GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: invoice count for Spain, Portugal and Italy, by country
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i WHERE i.billing_country IN ('Spain', 'Portugal', 'Italy') GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: how many tracks are under 2 minutes long
  sql: SELECT count(*) AS v FROM track t WHERE t.milliseconds < 120000
- project: chinook
  question: How many albums have "Live" in the title?
  sql: SELECT count(*) AS v FROM album al WHERE al.title ILIKE '%Live%'
- project: chinook
  question: customers with no state, count by country
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c WHERE c.state IS NULL GROUP BY c.country ORDER BY d0
- project: chinook
  question: Which genres have never sold a track?
  sql: SELECT name FROM genre g WHERE NOT EXISTS (SELECT 1 FROM track t JOIN invoice_line l USING (track_id) WHERE t.genre_id = g.genre_id) ORDER BY 1
- project: chinook
  question: artists with revenue above 50
  sql: SELECT * FROM (SELECT ar.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name) s WHERE v > 50 ORDER BY v DESC
- project: chinook
  question: share of 2023 revenue by country
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country) s ORDER BY d0
- project: chinook
  question: best genre by revenue in each year from 2021 to 2024
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT date_trunc('year', i.invoice_date)::date AS d0, g.name AS d1, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date, g.genre_id, g.name) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: chinook
  question: Rock revenue in 2023 compared to 2024
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND g.name = 'Rock') s0 CROSS JOIN (SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Rock') s1
- project: chinook
  question: What fraction of tracks have no composer?
  sql: SELECT (SELECT count(*) AS v FROM track t WHERE t.composer IS NULL)::numeric / (SELECT count(*) AS v FROM track t) AS share
- project: chinook
  question: Which countries have at least 4 customers?
  sql: SELECT * FROM (SELECT c.country AS d0, count(*) AS v FROM customer c GROUP BY c.country) s WHERE v >= 4 ORDER BY v DESC
- project: chinook
  question: number of customers whose state is not CA
  sql: SELECT count(*) AS v FROM customer c WHERE (c.state IS NULL OR c.state NOT IN ('CA'))
- project: chinook
  question: 2021年的收入
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01'
- project: chinook
  question: 各国家一共有多少张发票
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 2023年每个季度卖了多少钱
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 销量最高的3位艺人
  sql: SELECT ar.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 德国有几个客户
  sql: SELECT count(*) AS v FROM customer c WHERE c.country = 'Germany'
- project: chinook
  question: 请帮我查一下2022年各流派的销售额
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 2023年哪个国家销售额最高
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country ORDER BY v DESC LIMIT 1
- project: chinook
  question: 古典音乐有多少首曲目
  sql: SELECT count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Classical'
- project: chinook
  question: 英国2021至2024年各年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_country = 'United Kingdom' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 所有曲目的平均时长是多少秒
  sql: SELECT avg(t.milliseconds) / 1000.0 AS v FROM track t
- project: chinook
  question: Jane Peacock 2024年的业绩是多少
  sql: SELECT sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND e.first_name || ' ' || e.last_name = 'Jane Peacock'
- project: chinook
  question: 2024年每月发票数量
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 美国各城市的客户数
  sql: SELECT c.city AS d0, count(*) AS v FROM customer c WHERE c.country = 'USA' GROUP BY c.city ORDER BY d0
- project: chinook
  question: Van Halen出了多少张专辑
  sql: SELECT count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Van Halen'
- project: chinook
  question: 2023年各媒体类型的销量
  sql: SELECT m.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: 平均时长最长的3个流派，按分钟算
  sql: SELECT g.name AS d0, avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 2024年11月的销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-11-01' AND i.invoice_date < '2024-12-01'
- project: chinook
  question: 客户Richard Cunningham总共消费了多少
  sql: SELECT sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE c.first_name || ' ' || c.last_name = 'Richard Cunningham'
- project: chinook
  question: 巴西卖得最好的流派是什么，按销售额
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.billing_country = 'Brazil' GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 2024年各季度的平均发票金额
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, avg(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 一共有几种媒体类型
  sql: SELECT count(*) FROM media_type
- project: chinook
  question: 买过Iron Maiden的歌的客户有多少
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Iron Maiden'
- project: chinook
  question: 2023和2024年，按年份和国家列出销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, i.billing_country AS d1, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date, i.billing_country ORDER BY d0, d1
- project: chinook
  question: 近30天的销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-05-19' AND i.invoice_date < '2025-06-18'
- project: chinook
  question: Jazz流派各艺人的曲目数
  sql: SELECT ar.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Jazz' GROUP BY ar.artist_id, ar.name ORDER BY d0
- project: chinook
  question: 2002年入职的员工有几个
  sql: SELECT count(*) AS v FROM employee e WHERE e.hire_date >= '2002-01-01' AND e.hire_date < '2003-01-01'
- project: chinook
  question: 专辑Big Ones的销售额
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id WHERE al.title = 'Big Ones'
- project: chinook
  question: 2022年业绩最好的销售代表
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 多伦多一共有多少张invoice
  sql: SELECT count(*) AS v FROM invoice i WHERE i.billing_city = 'Toronto'
- project: chinook
  question: 各流派曲目总时长（分钟）
  sql: SELECT g.name AS d0, sum(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 法国每位客户的消费总额
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE i.billing_country = 'France' GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY d0
- project: chinook
  question: 2024年各流派的销量和销售额
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT g.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.genre_id, g.name) s0 FULL JOIN (SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.genre_id, g.name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: 2024年金额最高的一张发票是多少钱
  sql: SELECT max(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 时长最长的3首歌，给出毫秒数
  sql: SELECT t.name AS d0, sum(t.milliseconds) AS v FROM track t GROUP BY t.track_id, t.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: Latin在2021到2024每年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Latin' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 今年一季度有多少位客户下单
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-04-01'
- project: chinook
  question: 美国销售额最高的州是哪个
  sql: SELECT i.billing_state AS d0, sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'USA' GROUP BY i.billing_state ORDER BY v DESC LIMIT 1
- project: chinook
  question: 除了美国，销售额最高的3个国家
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE (i.billing_country IS NULL OR i.billing_country NOT IN ('USA')) GROUP BY i.billing_country ORDER BY v DESC LIMIT 3
- project: chinook
  question: 挪威、瑞典、芬兰和丹麦加起来销售额多少
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.billing_country IN ('Norway', 'Sweden', 'Finland', 'Denmark')
- project: chinook
  question: 2023年金额低于2的发票有多少张
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND i.total < 2
- project: chinook
  question: 歌名包含Night的曲目有多少首
  sql: SELECT count(*) AS v FROM track t WHERE t.name ILIKE '%Night%'
- project: chinook
  question: 列出没有留传真号的加拿大客户
  sql: SELECT c.first_name || ' ' || c.last_name FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.fax IS NULL AND c.country = 'Canada' ORDER BY 1
- project: chinook
  question: 一首都没卖出去的专辑有多少张
  sql: SELECT count(*) FROM album a WHERE NOT EXISTS (SELECT 1 FROM track t JOIN invoice_line l USING (track_id) WHERE t.album_id = a.album_id)
- project: chinook
  question: 2024年销售额超过30的国家及其销售额
  sql: SELECT * FROM (SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country) s WHERE v > 30 ORDER BY v DESC
- project: chinook
  question: 各媒体类型的销售额占比
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT m.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name) s ORDER BY d0
- project: chinook
  question: 2022到2024年每年销售额前两名的流派
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT date_trunc('year', i.invoice_date)::date AS d0, g.name AS d1, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date, g.genre_id, g.name) s) r WHERE rk <= 2 ORDER BY d0, v DESC
- project: chinook
  question: 2023年和2024年发票数量对比，按销售代表分
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s0 FULL JOIN (SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: 2024年Rock的销量占总销量多少
  sql: SELECT (SELECT sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Rock')::numeric / (SELECT sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01') AS share
- project: chinook
  question: 作曲者里包含Jagger的歌有多少首
  sql: SELECT count(*) AS v FROM track t WHERE t.composer ILIKE '%Jagger%'
- project: chinook
  question: 曲目数少于20首的流派有哪些，各有几首
  sql: SELECT * FROM (SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s WHERE v < 20 ORDER BY v DESC

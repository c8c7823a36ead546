# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: How much money did we make last week?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: revenue so far today
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-18' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: Give me month-to-date revenue per server
  sql: SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.server ORDER BY d0
- project: demo
  question: What did the Hero Bundle bring in during April?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Hero Bundle' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01'
- project: demo
  question: daily iOS revenue in the US for the last 7 days
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.platform = 'iOS' AND p.country = 'United States' AND x.ordered_at >= '2025-06-11' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: Which product earned the most last month?
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product ORDER BY v DESC LIMIT 1
- project: demo
  question: revenue in May excluding China
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.country <> 'China' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: Facebook vs Google Ads revenue last month
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.channel IN ('Facebook', 'Google Ads') AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: monthly revenue from March through May, split by platform
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, p.platform AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('month', x.ordered_at)::date, p.platform ORDER BY d0, d1
- project: demo
  question: What was our best day for revenue in May?
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY v DESC LIMIT 1
- project: demo
  question: What percent of last month's revenue came from Japan?
  sql: SELECT sum(x.amount) FILTER (WHERE p.country = 'Japan') / sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: revenue share by product last week
  sql: SELECT x.product AS d0, sum(x.amount)::numeric / sum(sum(x.amount)) OVER () AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY x.product ORDER BY d0
- project: demo
  question: Which countries did more than $5,000 in revenue in May?
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country HAVING sum(x.amount) > 5000 ORDER BY d0
- project: demo
  question: average daily revenue in April
  sql: SELECT sum(x.amount) / 30 AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01'
- project: demo
  question: all-time revenue by acquisition channel
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.channel ORDER BY d0
- project: demo
  question: Compare revenue for April and May
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: how many orders came in yesterday
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18'
- project: demo
  question: break down this week's orders by status
  sql: SELECT x.status AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY x.status ORDER BY d0
- project: demo
  question: failed orders per day on Android, June 1 to June 10
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'failed' AND p.platform = 'Android' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-11' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: What share of orders were refunded in May?
  sql: SELECT (count(*) FILTER (WHERE x.status = 'refunded'))::numeric / count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: number of paid orders over $15 last week
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.amount > 15 AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: How many Monthly Passes did we sell last month?
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Monthly Pass' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: refund amount by product in the past 30 days
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY x.product ORDER BY d0
- project: demo
  question: AOV by country for May
  sql: SELECT p.country AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country ORDER BY d0
- project: demo
  question: What's the average order value on iOS this month?
  sql: SELECT avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.platform = 'iOS' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: payers by channel in the last 14 days
  sql: SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-04' AND x.ordered_at < '2025-06-18' GROUP BY p.channel ORDER BY d0
- project: demo
  question: How many different players bought a Starter Pack in April?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Starter Pack' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01'
- project: demo
  question: How many players spent more than $50 in May?
  sql: SELECT count(*) AS v FROM (SELECT x.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.player_id HAVING sum(x.amount) > 50 ORDER BY d0) s
- project: demo
  question: Which country had the highest ARPPU last month?
  sql: SELECT p.country AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country ORDER BY v DESC LIMIT 1
- project: demo
  question: ARPU by platform for April
  sql: SELECT b.d0, coalesce(a.v, 0)::numeric / b.v AS v FROM (SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' GROUP BY p.platform ORDER BY d0) b LEFT JOIN (SELECT p.platform AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.platform ORDER BY d0) a USING (d0) ORDER BY d0
- project: demo
  question: what was the pay rate last week
  sql: SELECT (SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16')::numeric / (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16') AS v
- project: demo
  question: How many players do we have in total?
  sql: SELECT count(*) AS v FROM players p
- project: demo
  question: TikTok installs by day from May 1 to May 14
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.channel = 'TikTok' AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-05-15' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: new users from Germany and the UK last month, combined
  sql: SELECT count(*) AS v FROM players p WHERE p.country IN ('Germany', 'United Kingdom') AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01'
- project: demo
  question: top 3 channels by installs in the last 30 days
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-19' AND p.installed_at < '2025-06-18' GROUP BY p.channel ORDER BY v DESC LIMIT 3
- project: demo
  question: What fraction of May installs were organic?
  sql: SELECT (count(*) FILTER (WHERE p.channel = 'Organic'))::numeric / count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01'
- project: demo
  question: show signups month by month
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, count(*) AS v FROM players p GROUP BY date_trunc('month', p.installed_at)::date ORDER BY d0
- project: demo
  question: installs by platform and channel last week
  sql: SELECT p.platform AS d0, p.channel AS d1, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.platform, p.channel ORDER BY d0, d1
- project: demo
  question: How many people signed up on June 3rd?
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-03' AND p.installed_at < '2025-06-04'
- project: demo
  question: yesterday's DAU by server
  sql: SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' GROUP BY p.server ORDER BY d0
- project: demo
  question: DAU trend in Brazil over the last 10 days
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE p.country = 'Brazil' AND x.logged_in_at >= '2025-06-08' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: What was MAU in April?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01'
- project: demo
  question: active players by app version last week
  sql: SELECT x.version AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY x.version ORDER BY d0
- project: demo
  question: How many unique users logged in since June 10?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-10' AND x.logged_in_at < '2025-06-18 15:30:00'
- project: demo
  question: average session length by platform last month
  sql: SELECT p.platform AS d0, avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.platform ORDER BY d0
- project: demo
  question: total minutes played yesterday
  sql: SELECT sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18'
- project: demo
  question: How many sessions ran longer than 60 minutes last week?
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.minutes > 60 AND x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16'
- project: demo
  question: sessions per active player in May
  sql: SELECT count(*)::numeric / count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01'
- project: demo
  question: How many players finished the tutorial last week?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.event = 'tutorial_complete' AND x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16'
- project: demo
  question: event counts by type for yesterday
  sql: SELECT x.event AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-17' AND x.happened_at < '2025-06-18' GROUP BY x.event ORDER BY d0
- project: demo
  question: 昨天一共收了多少钱？
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18'
- project: demo
  question: 本周到目前为止的流水
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 帮我看下5月各个礼包的收入
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product ORDER BY d0
- project: demo
  question: 最近7天安卓端每天的流水
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.platform = 'Android' AND x.ordered_at >= '2025-06-11' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 上个月日本玩家充了多少钱
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.country = 'Japan' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: 4月收入最高的三个渠道
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.channel ORDER BY v DESC LIMIT 3
- project: demo
  question: 上周哪个区服收入最低？
  sql: SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY p.server ORDER BY v LIMIT 1
- project: demo
  question: 对比一下iOS和安卓本月的收入
  sql: SELECT p.platform AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.platform ORDER BY d0
- project: demo
  question: 5月月卡收入占总收入的比例是多少
  sql: SELECT sum(x.amount) FILTER (WHERE x.product = 'Monthly Pass') / sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: 上个月各国家的收入占比
  sql: SELECT p.country AS d0, sum(x.amount)::numeric / sum(sum(x.amount)) OVER () AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country ORDER BY d0
- project: demo
  question: 除了自然量，其他渠道上周一共带来多少收入
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.channel <> 'Organic' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 3月到5月每个月的营收
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 6月1日到6月7日的总流水
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-08'
- project: demo
  question: 5月收入超过3000美元的渠道有哪些
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel HAVING sum(x.amount) > 3000 ORDER BY d0
- project: demo
  question: 上周日均收入是多少
  sql: SELECT sum(x.amount) / 7 AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 开服以来累计收入多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid'
- project: demo
  question: 今天有多少笔订单
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-18' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 近14天每天支付失败的订单数
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'failed' AND x.ordered_at >= '2025-06-04' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 上月订单量按平台和状态拆一下
  sql: SELECT p.platform AS d0, x.status AS d1, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform, x.status ORDER BY d0, d1
- project: demo
  question: 上周失败订单占全部订单的百分之多少
  sql: SELECT (count(*) FILTER (WHERE x.status = 'failed'))::numeric / count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 4月宝石箱卖出去多少单
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Gem Chest' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01'
- project: demo
  question: 本月金额在10美元以上的付费订单有几笔
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.amount >= 10 AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: 上个月退款金额是多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: 各渠道近30天的客单价
  sql: SELECT p.channel AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 前天有多少人付费
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-16' AND x.ordered_at < '2025-06-17'
- project: demo
  question: 5月韩国iOS的付费用户数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.country = 'South Korea' AND p.platform = 'iOS' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01'
- project: demo
  question: 累计充值超过200美元的玩家有多少个
  sql: SELECT count(*) AS v FROM (SELECT x.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY x.player_id HAVING sum(x.amount) > 200 ORDER BY d0) s
- project: demo
  question: 上周美国的ARPPU
  sql: SELECT sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.country = 'United States' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 5月各渠道付费率
  sql: SELECT b.d0, coalesce(a.v, 0)::numeric / b.v AS v FROM (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.channel ORDER BY d0) b LEFT JOIN (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel ORDER BY d0) a USING (d0) ORDER BY d0
- project: demo
  question: 4月份的ARPU是多少
  sql: SELECT (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01')::numeric / (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01') AS v
- project: demo
  question: 昨天新增了多少玩家
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-17' AND p.installed_at < '2025-06-18'
- project: demo
  question: 最近十天抖音渠道的新增趋势
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.channel = 'TikTok' AND p.installed_at >= '2025-06-08' AND p.installed_at < '2025-06-18' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: 上个月新增用户最多的是哪个国家
  sql: SELECT p.country AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.country ORDER BY v DESC LIMIT 1
- project: demo
  question: 5月哪天的新增最多？
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY v DESC LIMIT 1
- project: demo
  question: 每个服务器总共有多少玩家
  sql: SELECT p.server AS d0, count(*) AS v FROM players p GROUP BY p.server ORDER BY d0
- project: demo
  question: 本月新用户里iOS占多少
  sql: SELECT (count(*) FILTER (WHERE p.platform = 'iOS'))::numeric / count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-18 15:30:00'
- project: demo
  question: 4月和5月的新增分别是多少
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-06-01' GROUP BY date_trunc('month', p.installed_at)::date ORDER BY d0
- project: demo
  question: 谷歌和脸书上周各带来多少安装
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.channel IN ('Google Ads', 'Facebook') AND p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 昨日日活
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18'
- project: demo
  question: 看看Asia-2服5月20日到5月31日每天的活跃人数
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE p.server = 'Asia-2' AND x.logged_in_at >= '2025-05-20' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 5月的月活，分平台看
  sql: SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.platform ORDER BY d0
- project: demo
  question: 上周活跃玩家数排名前三的国家
  sql: SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY p.country ORDER BY v DESC LIMIT 3
- project: demo
  question: 5月平均日活是多少
  sql: SELECT avg(v) AS v FROM (SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0) s
- project: demo
  question: 近7天1.3.0版本有多少活跃用户
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.version = '1.3.0' AND x.logged_in_at >= '2025-06-11' AND x.logged_in_at < '2025-06-18'
- project: demo
  question: 上周总共登录了多少次
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16'
- project: demo
  question: 各国家上个月平均每次会话时长
  sql: SELECT p.country AS d0, avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.country ORDER BY d0
- project: demo
  question: 本周每天的总游戏时长（分钟）
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-16' AND x.logged_in_at < '2025-06-18 15:30:00' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 昨天有多少玩家打开过商店
  sql: SELECT count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.event = 'shop_open' AND x.happened_at >= '2025-06-17' AND x.happened_at < '2025-06-18'
- project: demo
  question: 5月各渠道完成新手教程的人数
  sql: SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.event = 'tutorial_complete' AND x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 最近3天每天的通关次数
  sql: SELECT date_trunc('day', x.happened_at)::date AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.event = 'level_complete' AND x.happened_at >= '2025-06-15' AND x.happened_at < '2025-06-18' GROUP BY date_trunc('day', x.happened_at)::date ORDER BY d0
- project: chinook
  question: How much did we sell in 2022?
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: lifetime revenue
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: Show quarterly sales for 2023
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: monthly revenue trend in 2024
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: Canada sales by year, 2021 to 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'Canada' AND i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: revenue in Q3 2022
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-07-01' AND i.invoice_date < '2022-10-01'
- project: chinook
  question: What were sales in March 2024?
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-03-01' AND i.invoice_date < '2024-04-01'
- project: chinook
  question: sales by billing country in 2021
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: Our top 5 countries by revenue, all time
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY i.billing_country ORDER BY v DESC LIMIT 5
- project: chinook
  question: Germany vs France revenue in 2023
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country IN ('Germany', 'France') AND i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: How much revenue came from outside the USA in 2024?
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country <> 'USA' AND i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: What percentage of 2022 sales came from the USA?
  sql: SELECT sum(i.total) FILTER (WHERE i.billing_country = 'USA') / sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: Which countries have brought in more than $100?
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY i.billing_country HAVING sum(i.total) > 100 ORDER BY d0
- project: chinook
  question: Who are our 3 biggest customers by total spend?
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY v DESC LIMIT 3
- project: chinook
  question: How much has Frank Harris spent with us?
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.first_name || ' ' || c.last_name = 'Frank Harris'
- project: chinook
  question: customers who spent over $45 in total
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name HAVING sum(i.total) > 45 ORDER BY d0
- project: chinook
  question: sales per support rep in 2024
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: Which sales rep brought in the most revenue in 2022?
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY e.first_name || ' ' || e.last_name ORDER BY v DESC LIMIT 1
- project: chinook
  question: compare 2023 and 2024 revenue
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: US revenue by billing state
  sql: SELECT i.billing_state AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'USA' GROUP BY i.billing_state ORDER BY d0
- project: chinook
  question: How many invoices did we issue in the first half of 2023?
  sql: SELECT count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2023-07-01'
- project: chinook
  question: invoice count per country for 2024
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: number of invoices above $10 in 2022
  sql: SELECT count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.total > 10 AND i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: What's the average invoice total in Brazil?
  sql: SELECT avg(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'Brazil'
- project: chinook
  question: average invoice value by year from 2021 through 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, avg(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: largest invoice amount in 2023
  sql: SELECT max(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: How many customers made a purchase in 2024?
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: average spend per buying customer in 2021
  sql: SELECT sum(i.total) / count(DISTINCT i.customer_id) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01'
- project: chinook
  question: revenue by genre for 2023
  sql: SELECT g.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY g.name ORDER BY d0
- project: chinook
  question: top 4 artists by revenue
  sql: SELECT ar.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name ORDER BY v DESC LIMIT 4
- project: chinook
  question: How much did Jazz make in 2022?
  sql: SELECT sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Jazz' AND i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: What share of our revenue is Rock?
  sql: SELECT sum(l.unit_price * l.quantity) FILTER (WHERE g.name = 'Rock') / sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id
- project: chinook
  question: split 2024 sales by media type
  sql: SELECT m.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY m.name ORDER BY d0
- project: chinook
  question: Which album has earned the most?
  sql: SELECT al.title AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY al.title ORDER BY v DESC LIMIT 1
- project: chinook
  question: Iron Maiden revenue per year between 2021 and 2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'Iron Maiden' AND i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: highest-grossing genre in Canada
  sql: SELECT g.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.billing_country = 'Canada' GROUP BY g.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: How many units did we sell in 2023?
  sql: SELECT sum(l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: top 3 genres by units sold
  sql: SELECT g.name AS d0, sum(l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: How many different tracks sold at least once in 2024?
  sql: SELECT count(DISTINCT l.track_id) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: customer count by country
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.country ORDER BY d0
- project: chinook
  question: How many customers are based in London?
  sql: SELECT count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.city = 'London'
- project: chinook
  question: How many customers does Jane Peacock look after?
  sql: SELECT count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name = 'Jane Peacock'
- project: chinook
  question: how many tracks are in the catalog
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id
- project: chinook
  question: 5 genres with the most tracks
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY v DESC LIMIT 5
- project: chinook
  question: average track price by media type
  sql: SELECT m.name AS d0, avg(t.unit_price) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.name ORDER BY d0
- project: chinook
  question: How many tracks are longer than 10 minutes?
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE t.milliseconds > 600000
- project: chinook
  question: What fraction of tracks cost more than $1?
  sql: SELECT (count(*) FILTER (WHERE t.unit_price > 1))::numeric / count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id
- project: chinook
  question: How many albums do we carry by Led Zeppelin?
  sql: SELECT count(*) AS v FROM album al JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Led Zeppelin'
- project: chinook
  question: artists with at least 10 albums
  sql: SELECT ar.name AS d0, count(*) AS v FROM album al JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name HAVING count(*) >= 10 ORDER BY d0
- project: chinook
  question: headcount by job title
  sql: SELECT e.title AS d0, count(*) AS v FROM employee e GROUP BY e.title ORDER BY d0
- project: chinook
  question: 2024年全年卖了多少钱？
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 2021到2024年每年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 看一下2022年的月度销售趋势
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 2024年各季度收入
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 2023年第四季度的营收是多少
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-10-01' AND i.invoice_date < '2024-01-01'
- project: chinook
  question: 2021年下半年销售额
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-07-01' AND i.invoice_date < '2022-01-01'
- project: chinook
  question: 2022年8月收入多少
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-08-01' AND i.invoice_date < '2022-09-01'
- project: chinook
  question: 2023年各国销售额
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 2024年销售额最高的三个国家
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY v DESC LIMIT 3
- project: chinook
  question: 巴西2022年的收入
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'Brazil' AND i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: 美国和加拿大2024年的销售额对比
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country IN ('USA', 'Canada') AND i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 不算美国，总销售额是多少
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country <> 'USA'
- project: chinook
  question: 德国的销售额占总销售额多大比例
  sql: SELECT sum(i.total) FILTER (WHERE i.billing_country = 'Germany') / sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 哪个城市的销售额最高
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY i.billing_city ORDER BY v DESC LIMIT 1
- project: chinook
  question: 法国各城市的收入
  sql: SELECT i.billing_city AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'France' GROUP BY i.billing_city ORDER BY d0
- project: chinook
  question: 2023年销售额超过40美元的国家
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country HAVING sum(i.total) > 40 ORDER BY d0
- project: chinook
  question: 消费最多的客户是谁？
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 累计消费超过40美元的客户有几位
  sql: SELECT count(*) AS v FROM (SELECT c.customer_id AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.customer_id HAVING sum(i.total) > 40 ORDER BY d0) s
- project: chinook
  question: 每位销售代表2023年的业绩是多少
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: Steve Johnson负责的客户一共贡献了多少收入
  sql: SELECT sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name = 'Steve Johnson'
- project: chinook
  question: 2022年和2023年的销售额分别是多少
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 2021年开了多少张发票
  sql: SELECT count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01'
- project: chinook
  question: 2023年美国每个季度的订单数
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.billing_country = 'USA' AND i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 金额低于2美元的发票有多少张
  sql: SELECT count(*) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.total < 2
- project: chinook
  question: 2024年平均每张发票多少钱
  sql: SELECT avg(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 各国家的平均订单金额
  sql: SELECT i.billing_country AS d0, avg(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 单笔发票最高金额是多少
  sql: SELECT max(i.total) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 2022年有多少客户下过单
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice i JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01'
- project: chinook
  question: 2024年各音乐流派的销售额
  sql: SELECT g.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.name ORDER BY d0
- project: chinook
  question: 收入排名前五的流派
  sql: SELECT g.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY v DESC LIMIT 5
- project: chinook
  question: 哪位歌手的销售额最高
  sql: SELECT ar.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: Metallica总共卖了多少钱
  sql: SELECT sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'Metallica'
- project: chinook
  question: 2023年摇滚（Rock）每个季度的收入
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Rock' AND i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 各媒体类型的收入占比
  sql: SELECT m.name AS d0, sum(l.unit_price * l.quantity)::numeric / sum(sum(l.unit_price * l.quantity)) OVER () AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.name ORDER BY d0
- project: chinook
  question: Latin和Metal两个流派2022年各卖了多少钱
  sql: SELECT g.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name IN ('Latin', 'Metal') AND i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY g.name ORDER BY d0
- project: chinook
  question: 销售额超过80美元的艺人有哪些
  sql: SELECT ar.name AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name HAVING sum(l.unit_price * l.quantity) > 80 ORDER BY d0
- project: chinook
  question: U2每张专辑的销售额
  sql: SELECT al.title AS d0, sum(l.unit_price * l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'U2' GROUP BY al.title ORDER BY d0
- project: chinook
  question: 2021年的总销量是多少
  sql: SELECT sum(l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2022-01-01'
- project: chinook
  question: 2024年Blues的销量
  sql: SELECT sum(l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Blues' AND i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 销量最高的3位艺人
  sql: SELECT ar.name AS d0, sum(l.quantity) AS v FROM invoice_line l JOIN invoice i ON i.invoice_id = l.invoice_id JOIN track t ON t.track_id = l.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 我们一共有多少客户
  sql: SELECT count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 客户数最多的两个国家
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.country ORDER BY v DESC LIMIT 2
- project: chinook
  question: 美国客户占全部客户的比例
  sql: SELECT (count(*) FILTER (WHERE c.country = 'USA'))::numeric / count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 每个销售代表名下有多少客户
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: 每个流派有多少首歌
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY d0
- project: chinook
  question: 曲库里AC/DC有几首歌
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'AC/DC'
- project: chinook
  question: Jazz曲目的平均时长是多少毫秒
  sql: SELECT avg(t.milliseconds) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Jazz'
- project: chinook
  question: 单价1.99的曲目有多少首
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE t.unit_price = 1.99
- project: chinook
  question: 专辑数量最多的前三位艺人
  sql: SELECT ar.name AS d0, count(*) AS v FROM album al JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 各城市的员工人数
  sql: SELECT e.city AS d0, count(*) AS v FROM employee e GROUP BY e.city ORDER BY d0

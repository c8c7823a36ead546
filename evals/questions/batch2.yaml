# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: installs yesterday by channel
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-17' AND p.installed_at < '2025-06-18' GROUP BY p.channel ORDER BY d0
- project: demo
  question: What's our total revenue to date?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid'
- project: demo
  question: daily revenue this month
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: How many active players did we have in the last 7 days?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-11' AND x.logged_in_at < '2025-06-18'
- project: demo
  question: I'd like to see paying players by server for last week
  sql: SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY p.server ORDER BY d0
- project: demo
  question: ARPU by channel April
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' GROUP BY p.channel) a LEFT JOIN (SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.channel) n USING (d0) ORDER BY d0
- project: demo
  question: what was the ARPPU for German players in May
  sql: SELECT sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.country = 'Germany'
- project: demo
  question: Top 3 products by revenue in the last 30 days
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' GROUP BY x.product ORDER BY v DESC LIMIT 3
- project: demo
  question: bottom 2 servers by active players last week
  sql: SELECT p.server AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY p.server ORDER BY v LIMIT 2
- project: demo
  question: How many orders came in on June 12?
  sql: SELECT count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.ordered_at >= '2025-06-12' AND x.ordered_at < '2025-06-13'
- project: demo
  question: DAU by platform last week
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, p.platform AS d1, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' GROUP BY date_trunc('day', x.logged_in_at)::date, p.platform ORDER BY d0, d1
- project: demo
  question: Give me monthly paying players
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: avg minutes per session in Brazil last month
  sql: SELECT avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND p.country = 'Brazil'
- project: demo
  question: Starter Pack paid orders per day, June 1-7
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-08' AND x.product = 'Starter Pack' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: revenue by version
  sql: SELECT x.version AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY x.version ORDER BY d0
- project: demo
  question: How much did we refund last week?
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: new players per week from April 7 through June 1
  sql: SELECT date_trunc('week', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-07' AND p.installed_at < '2025-06-02' GROUP BY date_trunc('week', p.installed_at)::date ORDER BY d0
- project: demo
  question: pay rate on iOS in May
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND p.platform = 'iOS') a LEFT JOIN (SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND p.platform = 'iOS') n ON true
- project: demo
  question: Average DAU by country over the last 14 days
  sql: SELECT d0, avg(v) AS v FROM (SELECT p.country AS d0, date_trunc('day', x.logged_in_at)::date AS d1, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-04' AND x.logged_in_at < '2025-06-18' GROUP BY p.country, date_trunc('day', x.logged_in_at)::date) a GROUP BY d0 ORDER BY d0
- project: demo
  question: sessions by server and platform yesterday
  sql: SELECT p.server AS d0, p.platform AS d1, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' GROUP BY p.server, p.platform ORDER BY d0, d1
- project: demo
  question: hey, how many people installed today?
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-18' AND p.installed_at < '2025-06-18 15:30:00'
- project: demo
  question: Which country had the highest average order value in April?
  sql: SELECT p.country AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country ORDER BY v DESC LIMIT 1
- project: demo
  question: How many level_start events were there in May?
  sql: SELECT count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' AND x.event = 'level_start'
- project: demo
  question: Google Ads revenue by month
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND p.channel = 'Google Ads' GROUP BY date_trunc('month', x.ordered_at)::date ORDER BY d0
- project: demo
  question: top 5 players by total spend
  sql: SELECT p.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.player_id ORDER BY v DESC LIMIT 5
- project: demo
  question: UK installs by channel in March
  sql: SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-03-01' AND p.installed_at < '2025-04-01' AND p.country = 'United Kingdom' GROUP BY p.channel ORDER BY d0
- project: demo
  question: What's the longest session we've recorded, in minutes?
  sql: SELECT max(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id
- project: demo
  question: daily play time in minutes for the past 10 days
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-08' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: new players and revenue by channel last week
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.channel) s0 FULL JOIN (SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY p.channel) s1 USING (d0) ORDER BY d0
- project: demo
  question: How many different players bought the Hero Bundle in May?
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' AND x.product = 'Hero Bundle'
- project: demo
  question: revenue since June 5
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-05' AND x.ordered_at < '2025-06-18 15:30:00'
- project: demo
  question: The 3 days with the lowest DAU in May
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY v LIMIT 3
- project: demo
  question: Please show refunded orders count by country
  sql: SELECT p.country AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' GROUP BY p.country ORDER BY d0
- project: demo
  question: tutorial completions by platform last month
  sql: SELECT p.platform AS d0, count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' AND x.event = 'tutorial_complete' GROUP BY p.platform ORDER BY d0
- project: demo
  question: monthly ARPU, March to May
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT date_trunc('month', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-03-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('month', x.logged_in_at)::date) a LEFT JOIN (SELECT date_trunc('month', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('month', x.ordered_at)::date) n USING (d0) ORDER BY d0
- project: demo
  question: How many players are on each server?
  sql: SELECT p.server AS d0, count(*) AS v FROM players p GROUP BY p.server ORDER BY d0
- project: demo
  question: Android revenue from Facebook players in April
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' AND p.platform = 'Android' AND p.channel = 'Facebook'
- project: demo
  question: active players last week who are not in China or Japan
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' AND (p.country IS NULL OR p.country NOT IN ('China', 'Japan'))
- project: demo
  question: Combined revenue from Gem Pouch and Monthly Pass this month
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' AND x.product IN ('Gem Pouch', 'Monthly Pass')
- project: demo
  question: sessions longer than 60 minutes by platform in May
  sql: SELECT p.platform AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND x.minutes > 60 GROUP BY p.platform ORDER BY d0
- project: demo
  question: installs in April on servers whose name contains "America"
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' AND p.server ILIKE '%America%'
- project: demo
  question: How many players who installed in April have no tutorial_complete event?
  sql: SELECT count(*) FROM players p WHERE installed_at >= '2025-04-01' AND installed_at < '2025-05-01' AND NOT EXISTS (SELECT 1 FROM events e WHERE e.player_id = p.player_id AND e.event = 'tutorial_complete')
- project: demo
  question: How many players have spent more than 100 in total?
  sql: SELECT count(*) FROM (SELECT p.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' GROUP BY p.player_id) s WHERE v > 100
- project: demo
  question: each country's share of installs in May
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT p.country AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.country) s ORDER BY d0
- project: demo
  question: best-selling product by revenue in each country last month
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.country AS d0, x.product AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country, x.product) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: demo
  question: revenue by country, April compared with May
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.country) s0 FULL JOIN (SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country) s1 USING (d0) ORDER BY d0
- project: demo
  question: D1 retention by platform for last week's installs
  sql: SELECT p.platform AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-06-09' AND p.installed_at < '2025-06-16' GROUP BY p.platform ORDER BY d0
- project: demo
  question: What's the day 30 retention of March installs?
  sql: SELECT avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 30 WHERE p.installed_at < '2025-05-19' AND p.installed_at >= '2025-03-01' AND p.installed_at < '2025-04-01'
- project: demo
  question: what share of last week's revenue came from Organic players
  sql: SELECT (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND p.channel = 'Organic')::numeric / (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16') AS share
- project: demo
  question: Which days in May had revenue above 1200?
  sql: SELECT * FROM (SELECT date_trunc('day', x.ordered_at)::date AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('day', x.ordered_at)::date) s WHERE v > 1200 ORDER BY v DESC
- project: demo
  question: 上周收入
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16'
- project: demo
  question: 本月新增玩家有多少
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-01' AND p.installed_at < '2025-06-18 15:30:00'
- project: demo
  question: 最近30天的日活趋势
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-19' AND x.logged_in_at < '2025-06-18' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 麻烦查一下昨天各服务器的收入
  sql: SELECT p.server AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-17' AND x.ordered_at < '2025-06-18' GROUP BY p.server ORDER BY d0
- project: demo
  question: 5月各国家付费人数
  sql: SELECT p.country AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country ORDER BY d0
- project: demo
  question: 上周的ARPU是多少
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16') a LEFT JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16') n ON true
- project: demo
  question: 各渠道的ARPPU，看4月的
  sql: SELECT p.channel AS d0, sum(x.amount) / count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 上个月整体付费率
  sql: SELECT coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01') a LEFT JOIN (SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01') n ON true
- project: demo
  question: 日本近7天每天的新增
  sql: SELECT date_trunc('day', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-06-11' AND p.installed_at < '2025-06-18' AND p.country = 'Japan' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY d0
- project: demo
  question: 本月收入排名前三的国家
  sql: SELECT p.country AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.country ORDER BY v DESC LIMIT 3
- project: demo
  question: 5月收入最低的商品是哪个
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product ORDER BY v LIMIT 1
- project: demo
  question: 每月订单数，按状态分开
  sql: SELECT date_trunc('month', x.ordered_at)::date AS d0, x.status AS d1, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id GROUP BY date_trunc('month', x.ordered_at)::date, x.status ORDER BY d0, d1
- project: demo
  question: 前天的活跃人数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-16' AND x.logged_in_at < '2025-06-17'
- project: demo
  question: 韩国玩家5月平均每次登录玩多少分钟
  sql: SELECT avg(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND p.country = 'South Korea'
- project: demo
  question: Hero Bundle一共卖了多少钱
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.product = 'Hero Bundle'
- project: demo
  question: 4月各平台的日均活跃
  sql: SELECT d0, avg(v) AS v FROM (SELECT p.platform AS d0, date_trunc('day', x.logged_in_at)::date AS d1, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01' GROUP BY p.platform, date_trunc('day', x.logged_in_at)::date) a GROUP BY d0 ORDER BY d0
- project: demo
  question: 5月12日到6月8日的周活
  sql: SELECT date_trunc('week', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-12' AND x.logged_in_at < '2025-06-09' GROUP BY date_trunc('week', x.logged_in_at)::date ORDER BY d0
- project: demo
  question: 各版本的登录次数
  sql: SELECT x.version AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id GROUP BY x.version ORDER BY d0
- project: demo
  question: 上月各渠道退款金额
  sql: SELECT p.channel AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'refunded' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 近14天每天有多少笔成功支付的订单
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, count(*) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-04' AND x.ordered_at < '2025-06-18' GROUP BY date_trunc('day', x.ordered_at)::date ORDER BY d0
- project: demo
  question: 自然量3月份新增了多少
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-03-01' AND p.installed_at < '2025-04-01' AND p.channel = 'Organic'
- project: demo
  question: 上周各事件的触发人数
  sql: SELECT x.event AS d0, count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-09' AND x.happened_at < '2025-06-16' GROUP BY x.event ORDER BY d0
- project: demo
  question: 我想看5月各国家、各平台的收入
  sql: SELECT p.country AS d0, p.platform AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.country, p.platform ORDER BY d0, d1
- project: demo
  question: 今天有多少活跃玩家
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-18' AND x.logged_in_at < '2025-06-18 15:30:00'
- project: demo
  question: 哪个渠道上个月付费率最高
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY p.channel) a LEFT JOIN (SELECT p.channel AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.channel) n USING (d0) ORDER BY v DESC LIMIT 1
- project: demo
  question: 巴西每个月的新增
  sql: SELECT date_trunc('month', p.installed_at)::date AS d0, count(*) AS v FROM players p WHERE p.country = 'Brazil' GROUP BY date_trunc('month', p.installed_at)::date ORDER BY d0
- project: demo
  question: Europe-1 上周 revenue
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND p.server = 'Europe-1'
- project: demo
  question: 各渠道本月的平均订单金额
  sql: SELECT p.channel AS d0, avg(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-18 15:30:00' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 6月1号那天收入多少
  sql: SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-01' AND x.ordered_at < '2025-06-02'
- project: demo
  question: 昨天各平台的活跃人数和登录次数
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' GROUP BY p.platform) s0 FULL JOIN (SELECT p.platform AS d0, count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-17' AND x.logged_in_at < '2025-06-18' GROUP BY p.platform) s1 USING (d0) ORDER BY d0
- project: demo
  question: 近7天完成新手教程的玩家数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-06-11' AND x.happened_at < '2025-06-18' AND x.event = 'tutorial_complete'
- project: demo
  question: 4月份总游戏时长多少分钟
  sql: SELECT sum(x.minutes) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-04-01' AND x.logged_in_at < '2025-05-01'
- project: demo
  question: 5月DAU最高的是哪天
  sql: SELECT date_trunc('day', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('day', x.logged_in_at)::date ORDER BY v DESC LIMIT 1
- project: demo
  question: 美国安卓用户近30天的付费人数
  sql: SELECT count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-19' AND x.ordered_at < '2025-06-18' AND p.country = 'United States' AND p.platform = 'Android'
- project: demo
  question: 上周每天各平台的收入
  sql: SELECT date_trunc('day', x.ordered_at)::date AS d0, p.platform AS d1, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' GROUP BY date_trunc('day', x.ordered_at)::date, p.platform ORDER BY d0, d1
- project: demo
  question: 3月到5月每月的付费率
  sql: SELECT d0, coalesce(n.v, 0)::numeric / a.v AS v FROM (SELECT date_trunc('month', x.logged_in_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-03-01' AND x.logged_in_at < '2025-06-01' GROUP BY date_trunc('month', x.logged_in_at)::date) a LEFT JOIN (SELECT date_trunc('month', x.ordered_at)::date AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-03-01' AND x.ordered_at < '2025-06-01' GROUP BY date_trunc('month', x.ordered_at)::date) n USING (d0) ORDER BY d0
- project: demo
  question: 1.2.0版本5月有多少活跃玩家
  sql: SELECT count(DISTINCT x.player_id) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-05-01' AND x.logged_in_at < '2025-06-01' AND x.version = '1.2.0'
- project: demo
  question: 去掉Starter Pack，上周各商品的收入
  sql: SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16' AND (x.product IS NULL OR x.product NOT IN ('Starter Pack')) GROUP BY x.product ORDER BY d0
- project: demo
  question: 中日韩三国5月一共新增多少
  sql: SELECT count(*) AS v FROM players p WHERE p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' AND p.country IN ('China', 'Japan', 'South Korea')
- project: demo
  question: 上周时长不到5分钟的登录有多少次
  sql: SELECT count(*) AS v FROM logins x JOIN players p ON p.player_id = x.player_id WHERE x.logged_in_at >= '2025-06-09' AND x.logged_in_at < '2025-06-16' AND x.minutes < 5
- project: demo
  question: 5月等级在10到20之间的level_complete事件有多少次
  sql: SELECT count(*) AS v FROM events x JOIN players p ON p.player_id = x.player_id WHERE x.happened_at >= '2025-05-01' AND x.happened_at < '2025-06-01' AND x.event = 'level_complete' AND x.level >= 10 AND x.level <= 20
- project: demo
  question: 上周新增的玩家中，一笔订单都没有的有多少人
  sql: SELECT count(*) FROM players p WHERE installed_at >= '2025-06-09' AND installed_at < '2025-06-16' AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.player_id = p.player_id)
- project: demo
  question: 5月充值超过50的玩家有多少个
  sql: SELECT count(*) FROM (SELECT p.player_id AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.player_id) s WHERE v > 50
- project: demo
  question: 5月各商品收入占比
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT x.product AS d0, sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY x.product) s ORDER BY d0
- project: demo
  question: 4月每个平台新增最多的两个渠道
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT p.platform AS d0, p.channel AS d1, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.platform, p.channel) s) r WHERE rk <= 2 ORDER BY d0, v DESC
- project: demo
  question: 上上周和上周的收入对比
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-02' AND x.ordered_at < '2025-06-09') s0 CROSS JOIN (SELECT sum(x.amount) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-06-09' AND x.ordered_at < '2025-06-16') s1
- project: demo
  question: 5月各渠道的次日留存率
  sql: SELECT p.channel AS d0, avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 1 WHERE p.installed_at < '2025-06-17' AND p.installed_at >= '2025-05-01' AND p.installed_at < '2025-06-01' GROUP BY p.channel ORDER BY d0
- project: demo
  question: 4月安装的日本玩家3日留存是多少
  sql: SELECT avg((r.player_id IS NOT NULL)::int) AS v FROM players p LEFT JOIN (SELECT DISTINCT player_id, logged_in_at::date AS day FROM logins) r ON r.player_id = p.player_id AND r.day = p.installed_at::date + 3 WHERE p.installed_at < '2025-06-15' AND p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' AND p.country = 'Japan'
- project: demo
  question: 4月新增不足1000的渠道有哪些，各多少
  sql: SELECT * FROM (SELECT p.channel AS d0, count(*) AS v FROM players p WHERE p.installed_at >= '2025-04-01' AND p.installed_at < '2025-05-01' GROUP BY p.channel) s WHERE v < 1000 ORDER BY v DESC
- project: demo
  question: 各平台付费人数，4月对比5月
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-04-01' AND x.ordered_at < '2025-05-01' GROUP BY p.platform) s0 FULL JOIN (SELECT p.platform AS d0, count(DISTINCT x.player_id) AS v FROM orders x JOIN players p ON p.player_id = x.player_id WHERE x.status = 'paid' AND x.ordered_at >= '2025-05-01' AND x.ordered_at < '2025-06-01' GROUP BY p.platform) s1 USING (d0) ORDER BY d0
- project: chinook
  question: What's our all-time revenue?
  sql: SELECT sum(i.total) AS v FROM invoice i
- project: chinook
  question: invoices by country 2023
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: revenue per quarter last year
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: Top 3 countries by sales in 2024
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY v DESC LIMIT 3
- project: chinook
  question: how many albums are in the catalog
  sql: SELECT count(*) AS v FROM album al
- project: chinook
  question: Can I get the revenue for AC/DC?
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'AC/DC'
- project: chinook
  question: average invoice by year 2021-2024
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, avg(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: number of customers in each Canadian city
  sql: SELECT c.city AS d0, count(*) AS v FROM customer c WHERE c.country = 'Canada' GROUP BY c.city ORDER BY d0
- project: chinook
  question: Which support rep generated the most revenue in 2023?
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY v DESC LIMIT 1
- project: chinook
  question: units sold per genre in 2024
  sql: SELECT g.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: What are the 5 longest tracks? Show the length in milliseconds
  sql: SELECT t.name AS d0, sum(t.milliseconds) AS v FROM track t GROUP BY t.track_id, t.name ORDER BY v DESC LIMIT 5
- project: chinook
  question: Latin tracks count
  sql: SELECT count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Latin'
- project: chinook
  question: monthly invoice count for 2022
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, count(*) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: How much has Helena Holý spent with us?
  sql: SELECT sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE c.first_name || ' ' || c.last_name = 'Helena Holý'
- project: chinook
  question: sales by media type in 2024
  sql: SELECT m.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: top 3 genres by units sold
  sql: SELECT g.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: Revenue in Q1 2025
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-04-01'
- project: chinook
  question: How many employees were hired in 2003?
  sql: SELECT count(*) AS v FROM employee e WHERE e.hire_date >= '2003-01-01' AND e.hire_date < '2004-01-01'
- project: chinook
  question: Please list revenue per customer for customers in Brazil
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE i.billing_country = 'Brazil' GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY d0
- project: chinook
  question: average track length in seconds for each media type
  sql: SELECT m.name AS d0, avg(t.milliseconds) / 1000.0 AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: Which genre makes the most money in Canada?
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.billing_country = 'Canada' GROUP BY g.genre_id, g.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: London revenue 2024
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_city = 'London'
- project: chinook
  question: how many artists are there
  sql: SELECT count(*) FROM artist
- project: chinook
  question: invoice count by support rep and country
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, i.billing_country AS d1, count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name, i.billing_country ORDER BY d0, d1
- project: chinook
  question: What did Steve Johnson's customers spend in 2022?
  sql: SELECT sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' AND e.first_name || ' ' || e.last_name = 'Steve Johnson'
- project: chinook
  question: tracks by genre for Iron Maiden
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE ar.name = 'Iron Maiden' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: revenue for the last 90 days
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-03-20' AND i.invoice_date < '2025-06-18'
- project: chinook
  question: How many different customers have bought Jazz?
  sql: SELECT count(DISTINCT i.customer_id) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Jazz'
- project: chinook
  question: total size in bytes of tracks by media type
  sql: SELECT m.name AS d0, sum(t.bytes) AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: the 2 genres with the lowest average track length, in minutes
  sql: SELECT g.name AS d0, avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v LIMIT 2
- project: chinook
  question: USA sales per quarter in 2023
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND i.billing_country = 'USA' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: smallest invoice total in France
  sql: SELECT min(i.total) AS v FROM invoice i WHERE i.billing_country = 'France'
- project: chinook
  question: number of tracks on the album Let There Be Rock
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id WHERE al.title = 'Let There Be Rock'
- project: chinook
  question: Show revenue and units sold by media type for 2022
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT m.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY m.media_type_id, m.name) s0 FULL JOIN (SELECT m.name AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY m.media_type_id, m.name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: sales by country in December 2024
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-12-01' AND i.invoice_date < '2025-01-01' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: top 4 artists by number of tracks
  sql: SELECT ar.name AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 4
- project: chinook
  question: how many tracks at each price point
  sql: SELECT t.unit_price AS d0, count(*) AS v FROM track t GROUP BY t.unit_price ORDER BY d0
- project: chinook
  question: How many customers are not in the USA or Canada?
  sql: SELECT count(*) AS v FROM customer c WHERE (c.country IS NULL OR c.country NOT IN ('USA', 'Canada'))
- project: chinook
  question: 2023 revenue for Rock, Metal and Latin combined
  sql: SELECT sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND g.name IN ('Rock', 'Metal', 'Latin')
- project: chinook
  question: invoices of 10 or more by country, just the count
  sql: SELECT i.billing_country AS d0, count(*) AS v FROM invoice i WHERE i.total >= 10 GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: List artists with "Black" in their name
  sql: SELECT name FROM artist WHERE name ILIKE '%black%' ORDER BY 1
- project: chinook
  question: revenue from invoices with no billing state
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.billing_state IS NULL
- project: chinook
  question: Which playlists have no tracks?
  sql: SELECT name FROM playlist p WHERE NOT EXISTS (SELECT 1 FROM playlist_track t WHERE t.playlist_id = p.playlist_id) ORDER BY 1
- project: chinook
  question: Which genres have more than 100 tracks?
  sql: SELECT * FROM (SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s WHERE v > 100 ORDER BY v DESC
- project: chinook
  question: percent of tracks by media type
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT m.name AS d0, count(*) AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name) s ORDER BY d0
- project: chinook
  question: top 2 genres by revenue for each support rep
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT e.first_name || ' ' || e.last_name AS d0, g.name AS d1, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name, g.genre_id, g.name) s) r WHERE rk <= 2 ORDER BY d0, v DESC
- project: chinook
  question: Compare 2022 and 2023 revenue for each support rep
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s0 FULL JOIN (SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: customers who spent over 45 in total, with the amount
  sql: SELECT * FROM (SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.customer_id, c.first_name || ' ' || c.last_name) s WHERE v > 45 ORDER BY v DESC
- project: chinook
  question: How many customers had no invoices in 2024?
  sql: SELECT count(*) FROM customer c WHERE NOT EXISTS (SELECT 1 FROM invoice i WHERE i.customer_id = c.customer_id AND invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01')
- project: chinook
  question: how many Rock tracks aren't MPEG audio file
  sql: SELECT count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Rock' AND (m.name IS NULL OR m.name NOT IN ('MPEG audio file'))
- project: chinook
  question: 去年一共开了多少张发票
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 巴西的总销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.billing_country = 'Brazil'
- project: chinook
  question: 2022年按月看销售额
  sql: SELECT date_trunc('month', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 销售额前三的艺人是谁
  sql: SELECT ar.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 3
- project: chinook
  question: 各城市有多少客户
  sql: SELECT c.city AS d0, count(*) AS v FROM customer c GROUP BY c.city ORDER BY d0
- project: chinook
  question: 麻烦统计下2023年各流派的收入
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 哪种媒体类型的曲目最多
  sql: SELECT m.name AS d0, count(*) AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 加拿大2021到2024年每年的销售额
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' AND i.billing_country = 'Canada' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: Metallica一共有多少首歌
  sql: SELECT count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Metallica'
- project: chinook
  question: 2024年消费最高的客户是谁
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 各销售代表的总业绩
  sql: SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.employee_id, e.first_name || ' ' || e.last_name ORDER BY d0
- project: chinook
  question: 美国的发票平均金额是多少
  sql: SELECT avg(i.total) AS v FROM invoice i WHERE i.billing_country = 'USA'
- project: chinook
  question: 2024年一共卖出多少首曲目（按销量算）
  sql: SELECT sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01'
- project: chinook
  question: 一共有多少个播放列表
  sql: SELECT count(*) FROM playlist
- project: chinook
  question: 各媒体类型的平均时长，单位分钟
  sql: SELECT m.name AS d0, avg(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name ORDER BY d0
- project: chinook
  question: 2024年第三季度销售额
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-07-01' AND i.invoice_date < '2024-10-01'
- project: chinook
  question: 爵士乐在各个国家的销售额
  sql: SELECT i.billing_country AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Jazz' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 客户最多的两个国家
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c GROUP BY c.country ORDER BY v DESC LIMIT 2
- project: chinook
  question: Margaret Park负责的客户在各国各有多少
  sql: SELECT c.country AS d0, count(*) AS v FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name = 'Margaret Park' GROUP BY c.country ORDER BY d0
- project: chinook
  question: 2023年5月1日到8月31日有多少张发票
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-05-01' AND i.invoice_date < '2023-09-01'
- project: chinook
  question: 每个国家金额最大的一张发票是多少钱
  sql: SELECT i.billing_country AS d0, max(i.total) AS v FROM invoice i GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: Iron Maiden各专辑的销量
  sql: SELECT al.title AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name = 'Iron Maiden' GROUP BY al.album_id, al.title ORDER BY d0
- project: chinook
  question: 今年截至目前各国的sales
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2025-01-01' AND i.invoice_date < '2025-06-18 15:30:00' GROUP BY i.billing_country ORDER BY d0
- project: chinook
  question: 专辑最多的歌手是谁
  sql: SELECT ar.name AS d0, count(*) AS v FROM album al LEFT JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.artist_id, ar.name ORDER BY v DESC LIMIT 1
- project: chinook
  question: 2021至2024年每年有多少客户购买过
  sql: SELECT date_trunc('year', i.invoice_date)::date AS d0, count(DISTINCT i.customer_id) AS v FROM invoice i WHERE i.invoice_date >= '2021-01-01' AND i.invoice_date < '2025-01-01' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 巴黎的销售额是多少
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.billing_city = 'Paris'
- project: chinook
  question: Blues曲目总时长多少分钟
  sql: SELECT sum(t.milliseconds) / 60000.0 AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE g.name = 'Blues'
- project: chinook
  question: 2024年各销售代表的发票数和销售额
  sql: SELECT d0, s0.v AS v0, s1.v AS v1 FROM (SELECT e.first_name || ' ' || e.last_name AS d0, count(*) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s0 FULL JOIN (SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s1 USING (d0) ORDER BY d0
- project: chinook
  question: 销售额最低的流派是哪个（只看有销售的）
  sql: SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY v LIMIT 1
- project: chinook
  question: 看下2024年Rock每个季度的销量
  sql: SELECT date_trunc('quarter', i.invoice_date)::date AS d0, sum(il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND g.name = 'Rock' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY d0
- project: chinook
  question: 职位是Sales Support Agent的员工有几个
  sql: SELECT count(*) AS v FROM employee e WHERE e.title = 'Sales Support Agent'
- project: chinook
  question: 按流派和媒体类型统计曲目数
  sql: SELECT g.name AS d0, m.name AS d1, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.genre_id, g.name, m.media_type_id, m.name ORDER BY d0, d1
- project: chinook
  question: 印度的客户每人消费了多少
  sql: SELECT c.first_name || ' ' || c.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id WHERE i.billing_country = 'India' GROUP BY c.customer_id, c.first_name || ' ' || c.last_name ORDER BY d0
- project: chinook
  question: 单价1.99的曲目有多少首
  sql: SELECT count(*) AS v FROM track t WHERE t.unit_price = '1.99'
- project: chinook
  question: 2022年销售额最高的3个国家
  sql: SELECT i.billing_country AS d0, sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2022-01-01' AND i.invoice_date < '2023-01-01' GROUP BY i.billing_country ORDER BY v DESC LIMIT 3
- project: chinook
  question: Heavy Metal Classic歌单里有几首歌
  sql: SELECT count(*) FROM playlist_track pt JOIN playlist p USING (playlist_id) WHERE p.name = 'Heavy Metal Classic'
- project: chinook
  question: 各流派曲目的平均单价
  sql: SELECT g.name AS d0, avg(t.unit_price) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 2023年美国和加拿大以外的发票有多少张
  sql: SELECT count(*) AS v FROM invoice i WHERE i.invoice_date >= '2023-01-01' AND i.invoice_date < '2024-01-01' AND (i.billing_country IS NULL OR i.billing_country NOT IN ('USA', 'Canada'))
- project: chinook
  question: U2、Queen和Metallica各自的销售额
  sql: SELECT ar.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('U2', 'Queen', 'Metallica') GROUP BY ar.artist_id, ar.name ORDER BY d0
- project: chinook
  question: 2024年金额在3到9之间的发票合计多少钱
  sql: SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' AND i.total >= 3 AND i.total <= 9
- project: chinook
  question: 邮箱里含gmail的客户有多少
  sql: SELECT count(*) AS v FROM customer c WHERE c.email ILIKE '%gmail%'
- project: chinook
  question: 作曲者为空的曲目，按流派各有多少首
  sql: SELECT g.name AS d0, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id WHERE t.composer IS NULL GROUP BY g.genre_id, g.name ORDER BY d0
- project: chinook
  question: 没有专辑的艺人有多少位
  sql: SELECT count(*) FROM artist a WHERE NOT EXISTS (SELECT 1 FROM album b WHERE b.artist_id = a.artist_id)
- project: chinook
  question: 哪些流派的销售额超过200，分别是多少
  sql: SELECT * FROM (SELECT g.name AS d0, sum(il.unit_price * il.quantity) AS v FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id LEFT JOIN track t ON t.track_id = il.track_id LEFT JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.genre_id, g.name) s WHERE v > 200 ORDER BY v DESC
- project: chinook
  question: 2024年各销售代表的销售额占比
  sql: SELECT d0, v::numeric / sum(v) OVER () AS share FROM (SELECT e.first_name || ' ' || e.last_name AS d0, sum(i.total) AS v FROM invoice i LEFT JOIN customer c ON c.customer_id = i.customer_id LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2025-01-01' GROUP BY e.employee_id, e.first_name || ' ' || e.last_name) s ORDER BY d0
- project: chinook
  question: 每种媒体类型里曲目最多的流派
  sql: SELECT d0, d1, v FROM (SELECT *, rank() OVER (PARTITION BY d0 ORDER BY v DESC) AS rk FROM (SELECT m.name AS d0, g.name AS d1, count(*) AS v FROM track t LEFT JOIN genre g ON g.genre_id = t.genre_id LEFT JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.media_type_id, m.name, g.genre_id, g.name) s) r WHERE rk <= 1 ORDER BY d0, v DESC
- project: chinook
  question: 2024年一季度和二季度的销售额对比
  sql: SELECT s0.v AS v0, s1.v AS v1 FROM (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-01-01' AND i.invoice_date < '2024-04-01') s0 CROSS JOIN (SELECT sum(i.total) AS v FROM invoice i WHERE i.invoice_date >= '2024-04-01' AND i.invoice_date < '2024-07-01') s1
- project: chinook
  question: 美国客户占全部客户的比例
  sql: SELECT (SELECT count(*) AS v FROM customer c WHERE c.country = 'USA')::numeric / (SELECT count(*) AS v FROM customer c) AS share
- project: chinook
  question: 哪些员工名下没有客户
  sql: SELECT first_name || ' ' || last_name FROM employee e WHERE NOT EXISTS (SELECT 1 FROM customer c WHERE c.support_rep_id = e.employee_id) ORDER BY 1
- project: chinook
  question: 曲目超过20首的专辑有多少张
  sql: SELECT count(*) FROM (SELECT al.title AS d0, count(*) AS v FROM track t LEFT JOIN album al ON al.album_id = t.album_id GROUP BY al.album_id, al.title) s WHERE v > 20

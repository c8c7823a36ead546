# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: revenue so far today
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-18 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: Total sales for April
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00'
- project: demo
  question: Break down last month's revenue by product
  sql: SELECT o.product, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.product ORDER BY o.product
- project: demo
  question: revenue per server this week
  sql: SELECT p.server, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00' GROUP BY p.server ORDER BY p.server
- project: demo
  question: monthly revenue from March through May
  sql: SELECT date_trunc('month', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-03-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY date_trunc('month', o.ordered_at)::date ORDER BY date_trunc('month', o.ordered_at)::date
- project: demo
  question: Hero Bundle sales in the last 30 days
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Hero Bundle') AND o.ordered_at >= '2025-05-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: top 3 channels by revenue this month
  sql: SELECT p.channel, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00' GROUP BY p.channel ORDER BY sum(o.amount) DESC LIMIT 3
- project: demo
  question: Which product had the lowest revenue in May?
  sql: SELECT o.product, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.product ORDER BY sum(o.amount) ASC LIMIT 1
- project: demo
  question: iOS vs Android revenue last week
  sql: SELECT p.platform, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: Compare revenue in Germany and Brazil for April
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('Germany', 'Brazil') AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: revenue last month excluding China
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country NOT IN ('China') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: revenue between June 1 and June 10
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-11 00:00+00'
- project: demo
  question: Which countries had more than $5,000 in revenue last month?
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.country HAVING sum(o.amount) > 5000 ORDER BY p.country
- project: demo
  question: weekly revenue from Monthly Pass
  sql: SELECT date_trunc('week', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Monthly Pass') GROUP BY date_trunc('week', o.ordered_at)::date ORDER BY date_trunc('week', o.ordered_at)::date
- project: demo
  question: orders by status last week
  sql: SELECT o.status, count(*) FROM orders o WHERE o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY o.status ORDER BY o.status
- project: demo
  question: failed orders per day over the last 14 days
  sql: SELECT date_trunc('day', o.ordered_at)::date, count(*) FROM orders o WHERE o.status IN ('failed') AND o.ordered_at >= '2025-06-04 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: order count by product for the last 7 days
  sql: SELECT o.product, count(*) FROM orders o WHERE o.ordered_at >= '2025-06-11 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY o.product ORDER BY o.product
- project: demo
  question: How many orders over $10 did we get last week?
  sql: SELECT count(*) FROM orders o WHERE o.amount > 10 AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: paid orders by platform in April
  sql: SELECT p.platform, count(*) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: How many Starter Packs did we sell last week?
  sql: SELECT count(*) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Starter Pack') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: payers by channel, last 30 days
  sql: SELECT p.channel, count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: daily paying users this week
  sql: SELECT date_trunc('day', o.ordered_at)::date, count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY date_trunc('day', o.ordered_at)::date
- project: demo
  question: top 2 servers by paying players in May
  sql: SELECT p.server, count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.server ORDER BY count(DISTINCT o.player_id) DESC LIMIT 2
- project: demo
  question: total refund amount last month
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'refunded' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: What's the average order value this month?
  sql: SELECT avg(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: ARPPU for April
  sql: SELECT sum(o.amount) / count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00'
- project: demo
  question: Which country had the highest ARPPU in May?
  sql: SELECT p.country, sum(o.amount) / count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY sum(o.amount) / count(DISTINCT o.player_id) DESC LIMIT 1
- project: demo
  question: What was ARPU last month?
  sql: SELECT (SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00')
- project: demo
  question: How many new players did we get today?
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-18 00:00+00' AND p.installed_at < '2025-06-18 15:30+00'
- project: demo
  question: installs last week
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-09 00:00+00' AND p.installed_at < '2025-06-16 00:00+00'
- project: demo
  question: daily installs for the past 21 days
  sql: SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.installed_at >= '2025-05-28 00:00+00' AND p.installed_at < '2025-06-18 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date
- project: demo
  question: new players per month
  sql: SELECT date_trunc('month', p.installed_at)::date, count(*) FROM players p GROUP BY date_trunc('month', p.installed_at)::date ORDER BY date_trunc('month', p.installed_at)::date
- project: demo
  question: Which channel brought the fewest installs in April?
  sql: SELECT p.channel, count(*) FROM players p WHERE p.installed_at >= '2025-04-01 00:00+00' AND p.installed_at < '2025-05-01 00:00+00' GROUP BY p.channel ORDER BY count(*) ASC LIMIT 1
- project: demo
  question: Facebook vs Google Ads installs this month
  sql: SELECT p.channel, count(*) FROM players p WHERE p.channel IN ('Facebook', 'Google Ads') AND p.installed_at >= '2025-06-01 00:00+00' AND p.installed_at < '2025-06-18 15:30+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: How many players are on each server?
  sql: SELECT p.server, count(*) FROM players p GROUP BY p.server ORDER BY p.server
- project: demo
  question: new Android users from Brazil in the last 14 days
  sql: SELECT count(*) FROM players p WHERE p.platform IN ('Android') AND p.country IN ('Brazil') AND p.installed_at >= '2025-06-04 00:00+00' AND p.installed_at < '2025-06-18 00:00+00'
- project: demo
  question: new players by channel and platform last week
  sql: SELECT p.channel, p.platform, count(*) FROM players p WHERE p.installed_at >= '2025-06-09 00:00+00' AND p.installed_at < '2025-06-16 00:00+00' GROUP BY p.channel, p.platform ORDER BY p.channel, p.platform
- project: demo
  question: What was DAU yesterday?
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00'
- project: demo
  question: MAU for May
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00'
- project: demo
  question: active users by country last month
  sql: SELECT p.country, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: How many players logged in on June 12?
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-12 00:00+00' AND l.logged_in_at < '2025-06-13 00:00+00'
- project: demo
  question: Which server had the most active players last week?
  sql: SELECT p.server, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00' GROUP BY p.server ORDER BY count(DISTINCT l.player_id) DESC LIMIT 1
- project: demo
  question: active players by version yesterday
  sql: SELECT l.version, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY l.version ORDER BY l.version
- project: demo
  question: How many sessions lasted longer than 30 minutes yesterday?
  sql: SELECT count(*) FROM logins l WHERE l.minutes > 30 AND l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00'
- project: demo
  question: total minutes played yesterday
  sql: SELECT sum(l.minutes) FROM logins l WHERE l.logged_in_at >= '2025-06-17 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00'
- project: demo
  question: average session length last month
  sql: SELECT avg(l.minutes) FROM logins l WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00'
- project: demo
  question: avg session length by platform in the last 7 days
  sql: SELECT p.platform, avg(l.minutes) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-11 00:00+00' AND l.logged_in_at < '2025-06-18 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: demo
  question: How many players completed the tutorial last week?
  sql: SELECT count(DISTINCT e.player_id) FROM events e WHERE e.event IN ('tutorial_complete') AND e.happened_at >= '2025-06-09 00:00+00' AND e.happened_at < '2025-06-16 00:00+00'
- project: demo
  question: How many times was the shop opened in May?
  sql: SELECT count(*) FROM events e WHERE e.event IN ('shop_open') AND e.happened_at >= '2025-05-01 00:00+00' AND e.happened_at < '2025-06-01 00:00+00'
- project: demo
  question: How many players have never paid?
  sql: SELECT count(*) FROM players p WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.player_id = p.player_id AND o.status = 'paid')
- project: demo
  question: 上周总流水是多少
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 3月份的收入
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-03-01 00:00+00' AND o.ordered_at < '2025-04-01 00:00+00'
- project: demo
  question: 看下上个月各国家的收入
  sql: SELECT p.country, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: 昨天每个商品的销售额
  sql: SELECT o.product, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY o.product ORDER BY o.product
- project: demo
  question: 本周安卓端收入
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.platform IN ('Android') AND o.ordered_at >= '2025-06-16 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 上个月中国玩家充值了多少钱
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('China') AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: 近14天日本iOS用户的收入
  sql: SELECT sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('Japan') AND p.platform IN ('iOS') AND o.ordered_at >= '2025-06-04 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: 上个月收入最低的服务器是哪个
  sql: SELECT p.server, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.server ORDER BY sum(o.amount) ASC LIMIT 1
- project: demo
  question: 4月收入最高的是哪一天
  sql: SELECT date_trunc('day', o.ordered_at)::date, sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00' GROUP BY date_trunc('day', o.ordered_at)::date ORDER BY sum(o.amount) DESC LIMIT 1
- project: demo
  question: 上周自然量的收入占比是多少
  sql: SELECT (sum(o.amount) FILTER (WHERE p.channel IN ('Organic')))::numeric / sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 上个月各商品的收入占比
  sql: SELECT o.product, (sum(o.amount))::numeric / sum(sum(o.amount)) OVER () FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.product ORDER BY o.product
- project: demo
  question: 5月1日到5月5日的总收入
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-05-06 00:00+00'
- project: demo
  question: 5月收入超过3000美元的渠道有哪些
  sql: SELECT p.channel, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.channel HAVING sum(o.amount) > 3000 ORDER BY p.channel
- project: demo
  question: 近30天各区服流水
  sql: SELECT p.server, sum(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00' GROUP BY p.server ORDER BY p.server
- project: demo
  question: 上个月各状态的订单数
  sql: SELECT o.status, count(*) FROM orders o WHERE o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY o.status ORDER BY o.status
- project: demo
  question: 昨天支付失败的订单有几笔
  sql: SELECT count(*) FROM orders o WHERE o.status IN ('failed') AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: 4月退款订单数
  sql: SELECT count(*) FROM orders o WHERE o.status IN ('refunded') AND o.ordered_at >= '2025-04-01 00:00+00' AND o.ordered_at < '2025-05-01 00:00+00'
- project: demo
  question: 上个月退款订单占全部订单的比例
  sql: SELECT (count(*) FILTER (WHERE o.status IN ('refunded')))::numeric / count(*) FROM orders o WHERE o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00'
- project: demo
  question: 上周各国家的付费订单数
  sql: SELECT p.country, count(*) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00' GROUP BY p.country ORDER BY p.country
- project: demo
  question: 最近30天支付成功的订单有多少
  sql: SELECT count(*) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-19 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: 昨天有多少人付费
  sql: SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-17 00:00+00' AND o.ordered_at < '2025-06-18 00:00+00'
- project: demo
  question: 上周有多少玩家买了新手礼包
  sql: SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.product IN ('Starter Pack') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 累计充值超过200美元的玩家有多少个
  sql: SELECT count(*) FROM (SELECT o.player_id, sum(o.amount) FROM orders o WHERE o.status = 'paid' GROUP BY o.player_id HAVING sum(o.amount) > 200 ORDER BY o.player_id) x
- project: demo
  question: 本月退款金额是多少
  sql: SELECT sum(o.amount) FROM orders o WHERE o.status = 'refunded' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 5月各渠道的客单价是多少
  sql: SELECT p.channel, avg(o.amount) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: 本月ARPPU是多少
  sql: SELECT sum(o.amount) / count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-06-01 00:00+00' AND o.ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 上周安卓用户的ARPPU
  sql: SELECT sum(o.amount) / count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.platform IN ('Android') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00'
- project: demo
  question: 5月付费率是多少
  sql: SELECT (SELECT count(DISTINCT o.player_id) FROM orders o WHERE o.status = 'paid' AND o.ordered_at >= '2025-05-01 00:00+00' AND o.ordered_at < '2025-06-01 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00')
- project: demo
  question: 上周日本的付费率
  sql: SELECT (SELECT count(DISTINCT o.player_id) FROM orders o JOIN players p ON p.player_id = o.player_id WHERE o.status = 'paid' AND p.country IN ('Japan') AND o.ordered_at >= '2025-06-09 00:00+00' AND o.ordered_at < '2025-06-16 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE p.country IN ('Japan') AND l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00')
- project: demo
  question: 本周新增用户数
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-06-16 00:00+00' AND p.installed_at < '2025-06-18 15:30+00'
- project: demo
  question: 4月有多少人注册
  sql: SELECT count(*) FROM players p WHERE p.installed_at >= '2025-04-01 00:00+00' AND p.installed_at < '2025-05-01 00:00+00'
- project: demo
  question: 5月1日至5月10日抖音渠道每天的新增
  sql: SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.channel IN ('TikTok') AND p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-05-11 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY date_trunc('day', p.installed_at)::date
- project: demo
  question: 5月哪天新增玩家最多
  sql: SELECT date_trunc('day', p.installed_at)::date, count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY date_trunc('day', p.installed_at)::date ORDER BY count(*) DESC LIMIT 1
- project: demo
  question: 上个月新增用户里iOS占多少比例
  sql: SELECT (count(*) FILTER (WHERE p.platform IN ('iOS')))::numeric / count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00'
- project: demo
  question: 目前一共有多少玩家
  sql: SELECT count(*) FROM players p
- project: demo
  question: 最近7天谷歌广告带来了多少新用户
  sql: SELECT count(*) FROM players p WHERE p.channel IN ('Google Ads') AND p.installed_at >= '2025-06-11 00:00+00' AND p.installed_at < '2025-06-18 00:00+00'
- project: demo
  question: 上个月新增超过1000人的国家
  sql: SELECT p.country, count(*) FROM players p WHERE p.installed_at >= '2025-05-01 00:00+00' AND p.installed_at < '2025-06-01 00:00+00' GROUP BY p.country HAVING count(*) > 1000 ORDER BY p.country
- project: demo
  question: 今天的日活是多少
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-18 00:00+00' AND l.logged_in_at < '2025-06-18 15:30+00'
- project: demo
  question: 4月的月活
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-04-01 00:00+00' AND l.logged_in_at < '2025-05-01 00:00+00'
- project: demo
  question: 本月各渠道活跃用户数
  sql: SELECT p.channel, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-06-01 00:00+00' AND l.logged_in_at < '2025-06-18 15:30+00' GROUP BY p.channel ORDER BY p.channel
- project: demo
  question: 6月1日有多少玩家登录过
  sql: SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-01 00:00+00' AND l.logged_in_at < '2025-06-02 00:00+00'
- project: demo
  question: 上周韩国每天的活跃人数
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(DISTINCT l.player_id) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE p.country IN ('South Korea') AND l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: 上周各版本的活跃人数
  sql: SELECT l.version, count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00' GROUP BY l.version ORDER BY l.version
- project: demo
  question: 本周每天登录次数
  sql: SELECT date_trunc('day', l.logged_in_at)::date, count(*) FROM logins l WHERE l.logged_in_at >= '2025-06-16 00:00+00' AND l.logged_in_at < '2025-06-18 15:30+00' GROUP BY date_trunc('day', l.logged_in_at)::date ORDER BY date_trunc('day', l.logged_in_at)::date
- project: demo
  question: 上周总游戏时长是多少分钟
  sql: SELECT sum(l.minutes) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00'
- project: demo
  question: 上个月各服务器的总游戏时长
  sql: SELECT p.server, sum(l.minutes) FROM logins l JOIN players p ON p.player_id = l.player_id WHERE l.logged_in_at >= '2025-05-01 00:00+00' AND l.logged_in_at < '2025-06-01 00:00+00' GROUP BY p.server ORDER BY p.server
- project: demo
  question: 上周人均登录次数
  sql: SELECT (SELECT count(*) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00')::numeric / (SELECT count(DISTINCT l.player_id) FROM logins l WHERE l.logged_in_at >= '2025-06-09 00:00+00' AND l.logged_in_at < '2025-06-16 00:00+00')
- project: demo
  question: 上周各事件类型的次数
  sql: SELECT e.event, count(*) FROM events e WHERE e.happened_at >= '2025-06-09 00:00+00' AND e.happened_at < '2025-06-16 00:00+00' GROUP BY e.event ORDER BY e.event
- project: demo
  question: 本周打开商店的次数
  sql: SELECT count(*) FROM events e WHERE e.event IN ('shop_open') AND e.happened_at >= '2025-06-16 00:00+00' AND e.happened_at < '2025-06-18 15:30+00'
- project: demo
  question: 5月各平台完成关卡的次数
  sql: SELECT p.platform, count(*) FROM events e JOIN players p ON p.player_id = e.player_id WHERE e.event IN ('level_complete') AND e.happened_at >= '2025-05-01 00:00+00' AND e.happened_at < '2025-06-01 00:00+00' GROUP BY p.platform ORDER BY p.platform
- project: chinook
  question: What are our total sales overall?
  sql: SELECT sum(i.total) FROM invoice i
- project: chinook
  question: revenue for February 2024
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-02-01 00:00' AND i.invoice_date < '2024-03-01 00:00'
- project: chinook
  question: sales in the first half of 2021
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2021-07-01 00:00'
- project: chinook
  question: 2024 revenue by quarter
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: sales by billing country
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: How much did we sell in Canada in 2023?
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country IN ('Canada') AND i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: USA sales by state
  sql: SELECT i.billing_state, sum(i.total) FROM invoice i WHERE i.billing_country IN ('USA') GROUP BY i.billing_state ORDER BY i.billing_state
- project: chinook
  question: top 5 countries by sales
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY sum(i.total) DESC LIMIT 5
- project: chinook
  question: Who are our top 3 customers by total spend?
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY sum(i.total) DESC LIMIT 3
- project: chinook
  question: customers who have spent more than $45
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id GROUP BY c.first_name || ' ' || c.last_name HAVING sum(i.total) > 45 ORDER BY c.first_name || ' ' || c.last_name
- project: chinook
  question: countries with over $100 in total sales
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i GROUP BY i.billing_country HAVING sum(i.total) > 100 ORDER BY i.billing_country
- project: chinook
  question: How much revenue came from Jane Peacock's customers in 2022?
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name IN ('Jane Peacock') AND i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00'
- project: chinook
  question: Compare 2022 and 2023 revenue
  sql: SELECT date_trunc('year', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: What share of revenue comes from the USA?
  sql: SELECT (sum(i.total) FILTER (WHERE i.billing_country IN ('USA')))::numeric / sum(i.total) FROM invoice i
- project: chinook
  question: average monthly revenue in 2023
  sql: SELECT avg(v) FROM (SELECT date_trunc('month', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date) x(k, v)
- project: chinook
  question: sales from March to June 2024
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-03-01 00:00' AND i.invoice_date < '2024-07-01 00:00'
- project: chinook
  question: number of invoices in 2023
  sql: SELECT count(*) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: invoice count by country
  sql: SELECT i.billing_country, count(*) FROM invoice i GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: How many invoices were over $10?
  sql: SELECT count(*) FROM invoice i WHERE i.total > 10
- project: chinook
  question: How many invoices were billed to London?
  sql: SELECT count(*) FROM invoice i WHERE i.billing_city IN ('London')
- project: chinook
  question: What's the average invoice total?
  sql: SELECT avg(i.total) FROM invoice i
- project: chinook
  question: average invoice amount by country
  sql: SELECT i.billing_country, avg(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: What was the highest invoice total in 2023?
  sql: SELECT max(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: How many customers made a purchase in 2024?
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00'
- project: chinook
  question: number of customers who bought something in each quarter of 2023
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, count(DISTINCT i.customer_id) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: top 3 genres by sales
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 3
- project: chinook
  question: How much did Jazz bring in?
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Jazz')
- project: chinook
  question: Metal revenue in 2023
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Metal') AND i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: What percent of sales is Rock?
  sql: SELECT (sum(il.unit_price * il.quantity) FILTER (WHERE g.name IN ('Rock')))::numeric / sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id
- project: chinook
  question: genre sales in Canada
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.billing_country IN ('Canada') GROUP BY g.name ORDER BY g.name
- project: chinook
  question: How much have we made from Iron Maiden?
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Iron Maiden')
- project: chinook
  question: U2 sales by album
  sql: SELECT al.title, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('U2') GROUP BY al.title ORDER BY al.title
- project: chinook
  question: artists with sales above $50
  sql: SELECT ar.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name HAVING sum(il.unit_price * il.quantity) > 50 ORDER BY ar.name
- project: chinook
  question: revenue share by media type
  sql: SELECT mt.name, (sum(il.unit_price * il.quantity))::numeric / sum(sum(il.unit_price * il.quantity)) OVER () FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN media_type mt ON mt.media_type_id = t.media_type_id GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: How many units did we sell in 2021?
  sql: SELECT sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00'
- project: chinook
  question: top 3 artists by units sold
  sql: SELECT ar.name, sum(il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY sum(il.quantity) DESC LIMIT 3
- project: chinook
  question: How many customers have bought Blues?
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Blues')
- project: chinook
  question: customers per country
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country ORDER BY c.country
- project: chinook
  question: Which country has the most customers?
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country ORDER BY count(*) DESC LIMIT 1
- project: chinook
  question: How many customers does each support rep have?
  sql: SELECT e.first_name || ' ' || e.last_name, count(*) FROM customer c JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY e.first_name || ' ' || e.last_name
- project: chinook
  question: How many employees do we have?
  sql: SELECT count(*) FROM employee e
- project: chinook
  question: How many employees are based in Calgary?
  sql: SELECT count(*) FROM employee e WHERE e.city IN ('Calgary')
- project: chinook
  question: How many tracks are in the catalog?
  sql: SELECT count(*) FROM track t
- project: chinook
  question: How many tracks does Led Zeppelin have?
  sql: SELECT count(*) FROM track t JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Led Zeppelin')
- project: chinook
  question: top 5 artists by number of tracks
  sql: SELECT ar.name, count(*) FROM track t JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY count(*) DESC LIMIT 5
- project: chinook
  question: Which album has the most tracks?
  sql: SELECT al.title, count(*) FROM track t JOIN album al ON al.album_id = t.album_id GROUP BY al.title ORDER BY count(*) DESC LIMIT 1
- project: chinook
  question: average track price
  sql: SELECT avg(t.unit_price) FROM track t
- project: chinook
  question: average length of Jazz tracks in minutes
  sql: SELECT avg(t.milliseconds) / 60000.0 FROM track t JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Jazz')
- project: chinook
  question: How many albums by Deep Purple?
  sql: SELECT count(*) FROM album al JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Deep Purple')
- project: chinook
  question: number of artists
  sql: SELECT count(*) FROM artist ar
- project: chinook
  question: 2023年一共卖了多少钱
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: 2021年10月收入多少？
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2021-10-01 00:00' AND i.invoice_date < '2021-11-01 00:00'
- project: chinook
  question: 2024年下半年的销售额
  sql: SELECT sum(i.total) FROM invoice i WHERE i.invoice_date >= '2024-07-01 00:00' AND i.invoice_date < '2025-01-01 00:00'
- project: chinook
  question: 2022年各季度销售额
  sql: SELECT date_trunc('quarter', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY date_trunc('quarter', i.invoice_date)::date ORDER BY date_trunc('quarter', i.invoice_date)::date
- project: chinook
  question: 2023年按国家统计收入
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2024年美国的销售额是多少
  sql: SELECT sum(i.total) FROM invoice i WHERE i.billing_country IN ('USA') AND i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00'
- project: chinook
  question: 加拿大各城市的销售额
  sql: SELECT i.billing_city, sum(i.total) FROM invoice i WHERE i.billing_country IN ('Canada') GROUP BY i.billing_city ORDER BY i.billing_city
- project: chinook
  question: 2022年哪个国家收入最高
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY i.billing_country ORDER BY sum(i.total) DESC LIMIT 1
- project: chinook
  question: 销售额排名前2的城市
  sql: SELECT i.billing_city, sum(i.total) FROM invoice i GROUP BY i.billing_city ORDER BY sum(i.total) DESC LIMIT 2
- project: chinook
  question: Richard Cunningham一共消费了多少
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id WHERE c.first_name || ' ' || c.last_name IN ('Richard Cunningham')
- project: chinook
  question: 2024年每位销售代表的销售额
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY e.first_name || ' ' || e.last_name ORDER BY e.first_name || ' ' || e.last_name
- project: chinook
  question: Steve Johnson负责的客户贡献了多少收入
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c ON c.customer_id = i.customer_id JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name IN ('Steve Johnson')
- project: chinook
  question: 对比美国和加拿大2022年的销售额
  sql: SELECT i.billing_country, sum(i.total) FROM invoice i WHERE i.billing_country IN ('USA', 'Canada') AND i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2021年各国销售额占比
  sql: SELECT i.billing_country, (sum(i.total))::numeric / sum(sum(i.total)) OVER () FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2022年平均每月销售额
  sql: SELECT avg(v) FROM (SELECT date_trunc('month', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date) x(k, v)
- project: chinook
  question: 2021年到2024年法国每年的收入
  sql: SELECT date_trunc('year', i.invoice_date)::date, sum(i.total) FROM invoice i WHERE i.billing_country IN ('France') AND i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('year', i.invoice_date)::date ORDER BY date_trunc('year', i.invoice_date)::date
- project: chinook
  question: 一共有多少张发票
  sql: SELECT count(*) FROM invoice i
- project: chinook
  question: 2023年各国家的发票数
  sql: SELECT i.billing_country, count(*) FROM invoice i WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2021年金额低于5美元的发票数量
  sql: SELECT count(*) FROM invoice i WHERE i.total < 5 AND i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00'
- project: chinook
  question: 发票数量最多的国家是哪个
  sql: SELECT i.billing_country, count(*) FROM invoice i GROUP BY i.billing_country ORDER BY count(*) DESC LIMIT 1
- project: chinook
  question: 平均每张发票多少钱
  sql: SELECT avg(i.total) FROM invoice i
- project: chinook
  question: 2024年各国家的平均发票金额
  sql: SELECT i.billing_country, avg(i.total) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2021年每个月的平均发票金额
  sql: SELECT date_trunc('month', i.invoice_date)::date, avg(i.total) FROM invoice i WHERE i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: 每个国家的最大发票金额
  sql: SELECT i.billing_country, max(i.total) FROM invoice i GROUP BY i.billing_country ORDER BY i.billing_country
- project: chinook
  question: 2024年每月有购买的客户数
  sql: SELECT date_trunc('month', i.invoice_date)::date, count(DISTINCT i.customer_id) FROM invoice i WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY date_trunc('month', i.invoice_date)::date ORDER BY date_trunc('month', i.invoice_date)::date
- project: chinook
  question: 2023年各流派的销售额
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00' GROUP BY g.name ORDER BY g.name
- project: chinook
  question: 2024年哪个流派销售额最高
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2024-01-01 00:00' AND i.invoice_date < '2025-01-01 00:00' GROUP BY g.name ORDER BY sum(il.unit_price * il.quantity) DESC LIMIT 1
- project: chinook
  question: 2021年Jazz的销售额
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Jazz') AND i.invoice_date >= '2021-01-01 00:00' AND i.invoice_date < '2022-01-01 00:00'
- project: chinook
  question: Metal和Blues的销售额对比
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE g.name IN ('Metal', 'Blues') GROUP BY g.name ORDER BY g.name
- project: chinook
  question: 销售额超过100美元的流派有哪些
  sql: SELECT g.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name HAVING sum(il.unit_price * il.quantity) > 100 ORDER BY g.name
- project: chinook
  question: Metallica的总销售额
  sql: SELECT sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Metallica')
- project: chinook
  question: Led Zeppelin每张专辑的销售额
  sql: SELECT al.title, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('Led Zeppelin') GROUP BY al.title ORDER BY al.title
- project: chinook
  question: 收入超过80美元的歌手
  sql: SELECT ar.name, sum(il.unit_price * il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name HAVING sum(il.unit_price * il.quantity) > 80 ORDER BY ar.name
- project: chinook
  question: 2023年Rock占销售额的百分之多少
  sql: SELECT (sum(il.unit_price * il.quantity) FILTER (WHERE g.name IN ('Rock')))::numeric / sum(il.unit_price * il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id WHERE i.invoice_date >= '2023-01-01 00:00' AND i.invoice_date < '2024-01-01 00:00'
- project: chinook
  question: 每个流派的销量
  sql: SELECT g.name, sum(il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: 销量最高的艺人是谁
  sql: SELECT ar.name, sum(il.quantity) FROM invoice_line il JOIN track t ON t.track_id = il.track_id JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name ORDER BY sum(il.quantity) DESC LIMIT 1
- project: chinook
  question: 2022年各媒体类型的销售数量
  sql: SELECT mt.name, sum(il.quantity) FROM invoice_line il JOIN invoice i ON i.invoice_id = il.invoice_id JOIN track t ON t.track_id = il.track_id JOIN media_type mt ON mt.media_type_id = t.media_type_id WHERE i.invoice_date >= '2022-01-01 00:00' AND i.invoice_date < '2023-01-01 00:00' GROUP BY mt.name ORDER BY mt.name
- project: chinook
  question: 我们有多少客户
  sql: SELECT count(*) FROM customer c
- project: chinook
  question: 客户最多的两个国家
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country ORDER BY count(*) DESC LIMIT 2
- project: chinook
  question: 客户数不少于5个的国家
  sql: SELECT c.country, count(*) FROM customer c GROUP BY c.country HAVING count(*) >= 5 ORDER BY c.country
- project: chinook
  question: 巴西各城市的客户数
  sql: SELECT c.city, count(*) FROM customer c WHERE c.country IN ('Brazil') GROUP BY c.city ORDER BY c.city
- project: chinook
  question: 各职位的员工人数
  sql: SELECT e.title, count(*) FROM employee e GROUP BY e.title ORDER BY e.title
- project: chinook
  question: 每个流派有多少首曲目
  sql: SELECT g.name, count(*) FROM track t JOIN genre g ON g.genre_id = t.genre_id GROUP BY g.name ORDER BY g.name
- project: chinook
  question: U2有多少首歌
  sql: SELECT count(*) FROM track t JOIN album al ON al.album_id = t.album_id JOIN artist ar ON ar.artist_id = al.artist_id WHERE ar.name IN ('U2')
- project: chinook
  question: 单价为1.99的曲目有多少
  sql: SELECT count(*) FROM track t WHERE t.unit_price = 1.99
- project: chinook
  question: 时长超过10分钟的曲目有几首
  sql: SELECT count(*) FROM track t WHERE t.milliseconds > 600000
- project: chinook
  question: 曲目的平均单价是多少
  sql: SELECT avg(t.unit_price) FROM track t
- project: chinook
  question: 总共有多少张专辑
  sql: SELECT count(*) FROM album al
- project: chinook
  question: 专辑数量超过5张的艺人
  sql: SELECT ar.name, count(*) FROM album al JOIN artist ar ON ar.artist_id = al.artist_id GROUP BY ar.name HAVING count(*) > 5 ORDER BY ar.name
- project: chinook
  question: 一共有多少位艺人
  sql: SELECT count(*) FROM artist ar

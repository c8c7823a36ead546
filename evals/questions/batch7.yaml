# Model-written questions and SQL, made without sight of the parser. The clock is 2025-06-18 15:30 UTC.
- project: demo
  question: How much money did we make yesterday?
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-17' AND ordered_at < '2025-06-18'
- project: demo
  question: revenue so far this week
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-16' AND ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: How many installs have we had today?
  sql: SELECT count(*) FROM players WHERE installed_at >= '2025-06-18' AND installed_at < '2025-06-18 15:30+00'
- project: demo
  question: Break down May revenue by product
  sql: SELECT product, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY product ORDER BY 1
- project: demo
  question: daily installs from Facebook, last 10 days
  sql: SELECT date_trunc('day', installed_at)::date, count(*) FROM players WHERE installed_at >= '2025-06-08' AND installed_at < '2025-06-18' AND channel = 'Facebook' GROUP BY date_trunc('day', installed_at)::date ORDER BY 1
- project: demo
  question: What was our DAU yesterday?
  sql: SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-17' AND logged_in_at < '2025-06-18'
- project: demo
  question: active players per server last week
  sql: SELECT server, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16' GROUP BY server ORDER BY 1
- project: demo
  question: Which country brought in the most revenue in April?
  sql: SELECT country, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-04-01' AND ordered_at < '2025-05-01' GROUP BY country ORDER BY 2 DESC LIMIT 1
- project: demo
  question: top 3 channels by installs this month
  sql: SELECT channel, count(*) FROM players WHERE installed_at >= '2025-06-01' AND installed_at < '2025-06-18 15:30+00' GROUP BY channel ORDER BY 2 DESC LIMIT 3
- project: demo
  question: How many orders failed in the last 7 days?
  sql: SELECT count(*) FROM orders JOIN players USING (player_id) WHERE status = 'failed' AND ordered_at >= '2025-06-11' AND ordered_at < '2025-06-18'
- project: demo
  question: total refunded amount last month
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'refunded' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01'
- project: demo
  question: AOV by country for the last 30 days
  sql: SELECT country, avg(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-19' AND ordered_at < '2025-06-18' GROUP BY country ORDER BY 1
- project: demo
  question: average session length on Android last week
  sql: SELECT avg(minutes) FROM logins JOIN players USING (player_id) WHERE platform = 'Android' AND logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16'
- project: demo
  question: Show me the monthly revenue trend
  sql: SELECT date_trunc('month', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' GROUP BY date_trunc('month', ordered_at)::date ORDER BY 1
- project: demo
  question: iOS vs Android revenue this month
  sql: SELECT platform, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-01' AND ordered_at < '2025-06-18 15:30+00' GROUP BY platform ORDER BY 1
- project: demo
  question: What share of last month's revenue came from Japan?
  sql: SELECT (sum(amount) FILTER (WHERE country = 'Japan'))::numeric / sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01'
- project: demo
  question: How many Monthly Passes did we sell last week?
  sql: SELECT count(*) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16' AND product = 'Monthly Pass'
- project: demo
  question: number of paying users in Germany in May
  sql: SELECT count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' AND country = 'Germany'
- project: demo
  question: orders by status yesterday
  sql: SELECT status, count(*) FROM orders JOIN players USING (player_id) WHERE ordered_at >= '2025-06-17' AND ordered_at < '2025-06-18' GROUP BY status ORDER BY 1
- project: demo
  question: How many players finished the tutorial last week?
  sql: SELECT count(DISTINCT player_id) FROM events JOIN players USING (player_id) WHERE happened_at >= '2025-06-09' AND happened_at < '2025-06-16' AND event = 'tutorial_complete'
- project: demo
  question: event counts by type for the last 3 days
  sql: SELECT event, count(*) FROM events JOIN players USING (player_id) WHERE happened_at >= '2025-06-15' AND happened_at < '2025-06-18' GROUP BY event ORDER BY 1
- project: demo
  question: ARPPU per channel in April
  sql: SELECT channel, sum(amount) / count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-04-01' AND ordered_at < '2025-05-01' GROUP BY channel ORDER BY 1
- project: demo
  question: How many players have spent more than $200 in total?
  sql: SELECT count(*) FROM (SELECT player_id, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' GROUP BY player_id HAVING sum(amount) > 200 ORDER BY 1) x
- project: demo
  question: countries with over 1000 new players last month
  sql: SELECT country, count(*) FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' GROUP BY country HAVING count(*) > 1000 ORDER BY 1
- project: demo
  question: Which day in May had the highest revenue?
  sql: SELECT date_trunc('day', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY date_trunc('day', ordered_at)::date ORDER BY 2 DESC LIMIT 1
- project: demo
  question: total minutes played by platform yesterday
  sql: SELECT platform, sum(minutes) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-17' AND logged_in_at < '2025-06-18' GROUP BY platform ORDER BY 1
- project: demo
  question: new users last week excluding organic
  sql: SELECT count(*) FROM players WHERE installed_at >= '2025-06-09' AND installed_at < '2025-06-16' AND channel <> 'Organic'
- project: demo
  question: revenue from June 1 to June 10
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-01' AND ordered_at < '2025-06-11'
- project: demo
  question: How many players do we have in total?
  sql: SELECT count(*) FROM players
- project: demo
  question: weekly paying players on iOS
  sql: SELECT date_trunc('week', ordered_at)::date, count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND platform = 'iOS' GROUP BY date_trunc('week', ordered_at)::date ORDER BY 1
- project: demo
  question: What percent of orders were refunded in May?
  sql: SELECT (count(*) FILTER (WHERE status = 'refunded'))::numeric / count(*) FROM orders JOIN players USING (player_id) WHERE ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01'
- project: demo
  question: sessions longer than 60 minutes last week, how many?
  sql: SELECT count(*) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16' AND minutes > 60
- project: demo
  question: active users by app version over the last 7 days
  sql: SELECT version, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-11' AND logged_in_at < '2025-06-18' GROUP BY version ORDER BY 1
- project: demo
  question: revenue by country and platform last week
  sql: SELECT country, platform, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16' GROUP BY country, platform ORDER BY 1
- project: demo
  question: Compare TikTok and Google Ads installs in May
  sql: SELECT channel, count(*) FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' AND channel IN ('TikTok', 'Google Ads') GROUP BY channel ORDER BY 1
- project: demo
  question: Which server had the lowest revenue last month?
  sql: SELECT server, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY server ORDER BY 2 ASC LIMIT 1
- project: demo
  question: DAU in China for the past 14 days
  sql: SELECT date_trunc('day', logged_in_at)::date, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-04' AND logged_in_at < '2025-06-18' AND country = 'China' GROUP BY date_trunc('day', logged_in_at)::date ORDER BY 1
- project: demo
  question: how many logins on Asia-2 on May 25
  sql: SELECT count(*) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-05-25' AND logged_in_at < '2025-05-26' AND server = 'Asia-2'
- project: demo
  question: Hero Bundle revenue by month
  sql: SELECT date_trunc('month', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND product = 'Hero Bundle' GROUP BY date_trunc('month', ordered_at)::date ORDER BY 1
- project: demo
  question: How many unique players opened the shop yesterday?
  sql: SELECT count(DISTINCT player_id) FROM events JOIN players USING (player_id) WHERE happened_at >= '2025-06-17' AND happened_at < '2025-06-18' AND event = 'shop_open'
- project: demo
  question: ARPU last week
  sql: SELECT (SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16') / (SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16')
- project: demo
  question: What was the pay rate in May?
  sql: SELECT (SELECT count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01')::numeric / (SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-05-01' AND logged_in_at < '2025-06-01')
- project: demo
  question: average daily revenue last week
  sql: SELECT sum(amount) / 7 FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16'
- project: demo
  question: paid orders above $10 this month
  sql: SELECT count(*) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-01' AND ordered_at < '2025-06-18 15:30+00' AND amount > 10
- project: demo
  question: failed Android orders per day in the last 14 days
  sql: SELECT date_trunc('day', ordered_at)::date, count(*) FROM orders JOIN players USING (player_id) WHERE status = 'failed' AND platform = 'Android' AND ordered_at >= '2025-06-04' AND ordered_at < '2025-06-18' GROUP BY date_trunc('day', ordered_at)::date ORDER BY 1
- project: demo
  question: How many players have never paid?
  sql: SELECT count(*) FROM players WHERE player_id NOT IN (SELECT player_id FROM orders WHERE status = 'paid')
- project: demo
  question: US iOS revenue in the last 5 days, day by day
  sql: SELECT date_trunc('day', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND platform = 'iOS' AND ordered_at >= '2025-06-13' AND ordered_at < '2025-06-18' AND country = 'United States' GROUP BY date_trunc('day', ordered_at)::date ORDER BY 1
- project: demo
  question: best-selling product by units last month
  sql: SELECT product, count(*) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY product ORDER BY 2 DESC LIMIT 1
- project: demo
  question: signups since May 15 by platform
  sql: SELECT platform, count(*) FROM players WHERE installed_at >= '2025-05-15' AND installed_at < '2025-06-18 15:30+00' GROUP BY platform ORDER BY 1
- project: demo
  question: What was the longest session last week in minutes?
  sql: SELECT max(minutes) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16'
- project: demo
  question: 今天到现在收入多少
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-18' AND ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 昨天来了多少新用户？
  sql: SELECT count(*) FROM players WHERE installed_at >= '2025-06-17' AND installed_at < '2025-06-18'
- project: demo
  question: 本月各国家的流水
  sql: SELECT country, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-01' AND ordered_at < '2025-06-18 15:30+00' GROUP BY country ORDER BY 1
- project: demo
  question: 看下最近10天每天的付费人数
  sql: SELECT date_trunc('day', ordered_at)::date, count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-08' AND ordered_at < '2025-06-18' GROUP BY date_trunc('day', ordered_at)::date ORDER BY 1
- project: demo
  question: 上周安卓有多少活跃玩家
  sql: SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16' AND platform = 'Android'
- project: demo
  question: 5月收入最高的3个渠道
  sql: SELECT channel, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY channel ORDER BY 2 DESC LIMIT 3
- project: demo
  question: 上个月新手礼包卖了多少份
  sql: SELECT count(*) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' AND product = 'Starter Pack'
- project: demo
  question: 本周一共有多少笔订单
  sql: SELECT count(*) FROM orders JOIN players USING (player_id) WHERE ordered_at >= '2025-06-16' AND ordered_at < '2025-06-18 15:30+00'
- project: demo
  question: 近30天退款金额是多少
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'refunded' AND ordered_at >= '2025-05-19' AND ordered_at < '2025-06-18'
- project: demo
  question: 4月各平台的客单价
  sql: SELECT platform, avg(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-04-01' AND ordered_at < '2025-05-01' GROUP BY platform ORDER BY 1
- project: demo
  question: 每个月的新增玩家数
  sql: SELECT date_trunc('month', installed_at)::date, count(*) FROM players GROUP BY date_trunc('month', installed_at)::date ORDER BY 1
- project: demo
  question: 日本最近7天的日活走势
  sql: SELECT date_trunc('day', logged_in_at)::date, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-11' AND logged_in_at < '2025-06-18' AND country = 'Japan' GROUP BY date_trunc('day', logged_in_at)::date ORDER BY 1
- project: demo
  question: 上周iOS收入占比是多少
  sql: SELECT (sum(amount) FILTER (WHERE platform = 'iOS'))::numeric / sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16'
- project: demo
  question: 昨天各区服的登录次数
  sql: SELECT server, count(*) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-17' AND logged_in_at < '2025-06-18' GROUP BY server ORDER BY 1
- project: demo
  question: 上个月平均每次登录玩多少分钟
  sql: SELECT avg(minutes) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-05-01' AND logged_in_at < '2025-06-01'
- project: demo
  question: 抖音渠道5月每天的新增
  sql: SELECT date_trunc('day', installed_at)::date, count(*) FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' AND channel = 'TikTok' GROUP BY date_trunc('day', installed_at)::date ORDER BY 1
- project: demo
  question: 上周哪个商品收入最高
  sql: SELECT product, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16' GROUP BY product ORDER BY 2 DESC LIMIT 1
- project: demo
  question: 对比一下中国和美国上个月的收入
  sql: SELECT country, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' AND country IN ('China', 'United States') GROUP BY country ORDER BY 1
- project: demo
  question: 最近14天支付失败的订单数，按平台分
  sql: SELECT platform, count(*) FROM orders JOIN players USING (player_id) WHERE status = 'failed' AND ordered_at >= '2025-06-04' AND ordered_at < '2025-06-18' GROUP BY platform ORDER BY 1
- project: demo
  question: 累计充值超过50美元的玩家有多少
  sql: SELECT count(*) FROM (SELECT player_id, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' GROUP BY player_id HAVING sum(amount) > 50 ORDER BY 1) x
- project: demo
  question: 昨天有多少人完成了新手教程
  sql: SELECT count(DISTINCT player_id) FROM events JOIN players USING (player_id) WHERE happened_at >= '2025-06-17' AND happened_at < '2025-06-18' AND event = 'tutorial_complete'
- project: demo
  question: 上周打开商店的次数
  sql: SELECT count(*) FROM events JOIN players USING (player_id) WHERE happened_at >= '2025-06-09' AND happened_at < '2025-06-16' AND event = 'shop_open'
- project: demo
  question: 5月份各国家ARPPU
  sql: SELECT country, sum(amount) / count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY country ORDER BY 1
- project: demo
  question: 上线以来总收入
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid'
- project: demo
  question: 6月1日到6月7日的新增用户数
  sql: SELECT count(*) FROM players WHERE installed_at >= '2025-06-01' AND installed_at < '2025-06-08'
- project: demo
  question: 月卡每周的收入
  sql: SELECT date_trunc('week', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND product = 'Monthly Pass' GROUP BY date_trunc('week', ordered_at)::date ORDER BY 1
- project: demo
  question: 上月新增里自然量占多少比例
  sql: SELECT (count(*) FILTER (WHERE channel = 'Organic'))::numeric / count(*) FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01'
- project: demo
  question: 上个月收入超过5000美元的渠道有哪些
  sql: SELECT channel, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' GROUP BY channel HAVING sum(amount) > 5000 ORDER BY 1
- project: demo
  question: 5月哪天新增最多
  sql: SELECT date_trunc('day', installed_at)::date, count(*) FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01' GROUP BY date_trunc('day', installed_at)::date ORDER BY 2 DESC LIMIT 1
- project: demo
  question: 本月各状态的订单量
  sql: SELECT status, count(*) FROM orders JOIN players USING (player_id) WHERE ordered_at >= '2025-06-01' AND ordered_at < '2025-06-18 15:30+00' GROUP BY status ORDER BY 1
- project: demo
  question: 上周各版本的活跃人数
  sql: SELECT version, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16' GROUP BY version ORDER BY 1
- project: demo
  question: 除了美国，其他国家上周总共收入多少
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16' AND country <> 'United States'
- project: demo
  question: 前天的收入
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-16' AND ordered_at < '2025-06-17'
- project: demo
  question: 4月的月活是多少
  sql: SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-04-01' AND logged_in_at < '2025-05-01'
- project: demo
  question: 近7天各渠道各平台的新增
  sql: SELECT channel, platform, count(*) FROM players WHERE installed_at >= '2025-06-11' AND installed_at < '2025-06-18' GROUP BY channel, platform ORDER BY 1
- project: demo
  question: 上周韩国玩家的总游戏时长
  sql: SELECT sum(minutes) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16' AND country = 'South Korea'
- project: demo
  question: 上周付费率
  sql: SELECT (SELECT count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16')::numeric / (SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-09' AND logged_in_at < '2025-06-16')
- project: demo
  question: 上个月ARPU是多少
  sql: SELECT (SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01') / (SELECT count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-05-01' AND logged_in_at < '2025-06-01')
- project: demo
  question: 5月平均每天新增多少玩家
  sql: SELECT count(*) / 31.0 FROM players WHERE installed_at >= '2025-05-01' AND installed_at < '2025-06-01'
- project: demo
  question: 上个月活跃人数最少的渠道
  sql: SELECT channel, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-05-01' AND logged_in_at < '2025-06-01' GROUP BY channel ORDER BY 2 ASC LIMIT 1
- project: demo
  question: 巴西一共有多少玩家
  sql: SELECT count(*) FROM players WHERE country = 'Brazil'
- project: demo
  question: 最近30天买过宝石箱的有多少人
  sql: SELECT count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-19' AND ordered_at < '2025-06-18' AND product = 'Gem Chest'
- project: demo
  question: 上周订单的失败率
  sql: SELECT (count(*) FILTER (WHERE status = 'failed'))::numeric / count(*) FROM orders JOIN players USING (player_id) WHERE ordered_at >= '2025-06-09' AND ordered_at < '2025-06-16'
- project: demo
  question: 昨天时长超过30分钟的会话有多少个
  sql: SELECT count(*) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-17' AND logged_in_at < '2025-06-18' AND minutes > 30
- project: demo
  question: 3月各服务器的充值金额
  sql: SELECT server, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-03-01' AND ordered_at < '2025-04-01' GROUP BY server ORDER BY 1
- project: demo
  question: 这周每天的收入
  sql: SELECT date_trunc('day', ordered_at)::date, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-06-16' AND ordered_at < '2025-06-18 15:30+00' GROUP BY date_trunc('day', ordered_at)::date ORDER BY 1
- project: demo
  question: 谷歌广告来的iOS用户上个月付了多少钱
  sql: SELECT sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-05-01' AND ordered_at < '2025-06-01' AND platform = 'iOS' AND channel = 'Google Ads'
- project: demo
  question: 每月退款订单数
  sql: SELECT date_trunc('month', ordered_at)::date, count(*) FROM orders JOIN players USING (player_id) WHERE status = 'refunded' GROUP BY date_trunc('month', ordered_at)::date ORDER BY 1
- project: demo
  question: 近60天付费人数前两名的国家
  sql: SELECT country, count(DISTINCT player_id) FROM orders JOIN players USING (player_id) WHERE status = 'paid' AND ordered_at >= '2025-04-19' AND ordered_at < '2025-06-18' GROUP BY country ORDER BY 2 DESC LIMIT 2
- project: demo
  question: 最近7天每天各平台的活跃用户
  sql: SELECT date_trunc('day', logged_in_at)::date, platform, count(DISTINCT player_id) FROM logins JOIN players USING (player_id) WHERE logged_in_at >= '2025-06-11' AND logged_in_at < '2025-06-18' GROUP BY date_trunc('day', logged_in_at)::date, platform ORDER BY 1
- project: chinook
  question: What did we sell in total in 2022, in dollars?
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01'
- project: chinook
  question: revenue year by year
  sql: SELECT date_trunc('year', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: monthly sales for 2024
  sql: SELECT date_trunc('month', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' GROUP BY date_trunc('month', invoice_date)::date ORDER BY 1
- project: chinook
  question: How many invoices did we issue in 2021?
  sql: SELECT count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2022-01-01'
- project: chinook
  question: sales by billing country in 2023
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01' GROUP BY billing_country ORDER BY 1
- project: chinook
  question: top 3 countries by revenue
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY billing_country ORDER BY 2 DESC LIMIT 3
- project: chinook
  question: Who is our biggest customer by total spend?
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: top 4 genres by sales
  sql: SELECT g.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY 2 DESC LIMIT 4
- project: chinook
  question: Which 5 artists earned the most revenue?
  sql: SELECT ar.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name ORDER BY 2 DESC LIMIT 5
- project: chinook
  question: average invoice amount in 2024
  sql: SELECT avg(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01'
- project: chinook
  question: customer count per country
  sql: SELECT c.country, count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.country ORDER BY 1
- project: chinook
  question: How many customers are in Brazil?
  sql: SELECT count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.country = 'Brazil'
- project: chinook
  question: revenue per support rep in 2022
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' GROUP BY e.first_name || ' ' || e.last_name ORDER BY 1
- project: chinook
  question: How many tracks are in the catalog?
  sql: SELECT count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id
- project: chinook
  question: number of tracks by media type
  sql: SELECT m.name, count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.name ORDER BY 1
- project: chinook
  question: Jazz revenue by year
  sql: SELECT date_trunc('year', invoice_date)::date, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Jazz' GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: What share of 2023 revenue came from the USA?
  sql: SELECT (sum(i.total) FILTER (WHERE billing_country = 'USA'))::numeric / sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01'
- project: chinook
  question: quarterly revenue in 2021
  sql: SELECT date_trunc('quarter', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2022-01-01' GROUP BY date_trunc('quarter', invoice_date)::date ORDER BY 1
- project: chinook
  question: Compare sales in France and Germany for 2024
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' AND billing_country IN ('France', 'Germany') GROUP BY billing_country ORDER BY 1
- project: chinook
  question: customers who spent more than $45 overall
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name HAVING sum(i.total) > 45 ORDER BY 1
- project: chinook
  question: How many invoices were over $15?
  sql: SELECT count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE i.total > 15
- project: chinook
  question: units sold by genre in 2022
  sql: SELECT g.name, sum(l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' GROUP BY g.name ORDER BY 1
- project: chinook
  question: How many albums does Led Zeppelin have?
  sql: SELECT count(*) FROM album al JOIN artist ar USING (artist_id) WHERE ar.name = 'Led Zeppelin'
- project: chinook
  question: artist with the most albums
  sql: SELECT ar.name, count(*) FROM album al JOIN artist ar USING (artist_id) GROUP BY ar.name ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: average track price by genre
  sql: SELECT g.name, avg(t.unit_price) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY 1
- project: chinook
  question: How many different customers bought something in 2023?
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01'
- project: chinook
  question: sales in Q3 2022
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-07-01' AND invoice_date < '2022-10-01'
- project: chinook
  question: How much did we bill in March 2024?
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-03-01' AND invoice_date < '2024-04-01'
- project: chinook
  question: largest invoice amount in 2023
  sql: SELECT max(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01'
- project: chinook
  question: Canada revenue by city
  sql: SELECT billing_city, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE billing_country = 'Canada' GROUP BY billing_city ORDER BY 1
- project: chinook
  question: How much have we made from Metallica?
  sql: SELECT sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'Metallica'
- project: chinook
  question: revenue by media type, 2024
  sql: SELECT m.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' GROUP BY m.name ORDER BY 1
- project: chinook
  question: How many customers does each support rep look after?
  sql: SELECT e.first_name || ' ' || e.last_name, count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY 1
- project: chinook
  question: employees by job title
  sql: SELECT title, count(*) FROM employee GROUP BY title ORDER BY 1
- project: chinook
  question: sales outside the USA in 2022
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' AND billing_country <> 'USA'
- project: chinook
  question: genres with more than 100 tracks
  sql: SELECT g.name, count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name HAVING count(*) > 100 ORDER BY 1
- project: chinook
  question: How many tracks run longer than 10 minutes?
  sql: SELECT count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE t.milliseconds > 600000
- project: chinook
  question: Rock as a percentage of total sales
  sql: SELECT (sum(l.unit_price * l.quantity) FILTER (WHERE g.name = 'Rock'))::numeric / sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id
- project: chinook
  question: 2023 vs 2024 revenue
  sql: SELECT date_trunc('year', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2025-01-01' GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: average invoice total by billing country
  sql: SELECT billing_country, avg(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY billing_country ORDER BY 1
- project: chinook
  question: Which genre sold the most units in 2024?
  sql: SELECT g.name, sum(l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' GROUP BY g.name ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: invoice count per month in 2022
  sql: SELECT date_trunc('month', invoice_date)::date, count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' GROUP BY date_trunc('month', invoice_date)::date ORDER BY 1
- project: chinook
  question: How much has Frank Harris spent with us?
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.first_name || ' ' || c.last_name = 'Frank Harris'
- project: chinook
  question: Iron Maiden sales by album
  sql: SELECT al.title, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'Iron Maiden' GROUP BY al.title ORDER BY 1
- project: chinook
  question: countries with revenue above 100
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY billing_country HAVING sum(i.total) > 100 ORDER BY 1
- project: chinook
  question: How many tracks have never been sold?
  sql: SELECT count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE t.track_id NOT IN (SELECT track_id FROM invoice_line)
- project: chinook
  question: total revenue from 2021 through 2023
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2024-01-01'
- project: chinook
  question: US sales by state in 2024
  sql: SELECT billing_state, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' AND billing_country = 'USA' GROUP BY billing_state ORDER BY 1
- project: chinook
  question: Jane Peacock's sales per year
  sql: SELECT date_trunc('year', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE e.first_name || ' ' || e.last_name = 'Jane Peacock' GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: average revenue per customer in 2024
  sql: SELECT sum(i.total) / count(DISTINCT i.customer_id) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01'
- project: chinook
  question: 2024年销售额一共多少
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01'
- project: chinook
  question: 每年开了多少张发票
  sql: SELECT date_trunc('year', invoice_date)::date, count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: 看一下2022年每个月的收入
  sql: SELECT date_trunc('month', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' GROUP BY date_trunc('month', invoice_date)::date ORDER BY 1
- project: chinook
  question: 2021年各国家的销售额
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2022-01-01' GROUP BY billing_country ORDER BY 1
- project: chinook
  question: 销售额排名前五的国家
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY billing_country ORDER BY 2 DESC LIMIT 5
- project: chinook
  question: 消费最多的3位客户是谁
  sql: SELECT c.first_name || ' ' || c.last_name, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.first_name || ' ' || c.last_name ORDER BY 2 DESC LIMIT 3
- project: chinook
  question: 哪个流派收入最高
  sql: SELECT g.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: 销售额前三的艺人
  sql: SELECT ar.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY ar.name ORDER BY 2 DESC LIMIT 3
- project: chinook
  question: 2023年平均每张发票多少钱
  sql: SELECT avg(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01'
- project: chinook
  question: 我们一共有多少客户
  sql: SELECT count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 加拿大有几个客户
  sql: SELECT count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE c.country = 'Canada'
- project: chinook
  question: 2024年每位销售代表的销售额
  sql: SELECT e.first_name || ' ' || e.last_name, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' GROUP BY e.first_name || ' ' || e.last_name ORDER BY 1
- project: chinook
  question: 每个流派有多少首歌
  sql: SELECT g.name, count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY 1
- project: chinook
  question: 专辑总数
  sql: SELECT count(*) FROM album al JOIN artist ar USING (artist_id)
- project: chinook
  question: 2023年Rock的销售额
  sql: SELECT sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01' AND g.name = 'Rock'
- project: chinook
  question: 加拿大占总销售额的比例
  sql: SELECT (sum(i.total) FILTER (WHERE billing_country = 'Canada'))::numeric / sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 2023年各季度销售额
  sql: SELECT date_trunc('quarter', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01' GROUP BY date_trunc('quarter', invoice_date)::date ORDER BY 1
- project: chinook
  question: 对比美国和加拿大2022年的收入
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' AND billing_country IN ('USA', 'Canada') GROUP BY billing_country ORDER BY 1
- project: chinook
  question: 累计消费超过40的客户有多少个
  sql: SELECT count(*) FROM (SELECT c.customer_id, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.customer_id HAVING sum(i.total) > 40 ORDER BY 1) x
- project: chinook
  question: 2024年金额大于10的发票有几张
  sql: SELECT count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' AND i.total > 10
- project: chinook
  question: 2021年卖出了多少首曲目
  sql: SELECT sum(l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2022-01-01'
- project: chinook
  question: U2有多少首歌
  sql: SELECT count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'U2'
- project: chinook
  question: 专辑数量超过5张的艺人
  sql: SELECT ar.name, count(*) FROM album al JOIN artist ar USING (artist_id) GROUP BY ar.name HAVING count(*) > 5 ORDER BY 1
- project: chinook
  question: 各媒体类型的平均曲目单价
  sql: SELECT m.name, avg(t.unit_price) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.name ORDER BY 1
- project: chinook
  question: 每年有多少客户下过单
  sql: SELECT date_trunc('year', invoice_date)::date, count(DISTINCT i.customer_id) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: 2024年上半年的收入
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2024-07-01'
- project: chinook
  question: 2022年12月销售额是多少
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-12-01' AND invoice_date < '2023-01-01'
- project: chinook
  question: 单张发票最高金额是多少
  sql: SELECT max(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id
- project: chinook
  question: 德国各城市的销售额
  sql: SELECT billing_city, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE billing_country = 'Germany' GROUP BY billing_city ORDER BY 1
- project: chinook
  question: Queen的歌一共卖了多少钱
  sql: SELECT sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE ar.name = 'Queen'
- project: chinook
  question: 按媒体类型看销量
  sql: SELECT m.name, sum(l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY m.name ORDER BY 1
- project: chinook
  question: 哪位员工负责的客户最多
  sql: SELECT e.first_name || ' ' || e.last_name, count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY e.first_name || ' ' || e.last_name ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: 公司有多少名员工
  sql: SELECT count(*) FROM employee
- project: chinook
  question: 不算美国，2023年收入多少
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01' AND billing_country <> 'USA'
- project: chinook
  question: 曲目最多的3个流派
  sql: SELECT g.name, count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name ORDER BY 2 DESC LIMIT 3
- project: chinook
  question: 单价1.99的曲目有多少首
  sql: SELECT count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE t.unit_price = 1.99
- project: chinook
  question: 2024年Metal的销售额占比
  sql: SELECT (sum(l.unit_price * l.quantity) FILTER (WHERE g.name = 'Metal'))::numeric / sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01'
- project: chinook
  question: 2021年和2022年的销售额分别是多少
  sql: SELECT date_trunc('year', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2021-01-01' AND invoice_date < '2023-01-01' GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: 每年的平均发票金额
  sql: SELECT date_trunc('year', invoice_date)::date, avg(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: 巴西历年销售额趋势
  sql: SELECT date_trunc('year', invoice_date)::date, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE billing_country = 'Brazil' GROUP BY date_trunc('year', invoice_date)::date ORDER BY 1
- project: chinook
  question: 2022年各国的发票数量
  sql: SELECT billing_country, count(*) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2023-01-01' GROUP BY billing_country ORDER BY 1
- project: chinook
  question: Steve Johnson负责的客户2023年贡献了多少收入
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2023-01-01' AND invoice_date < '2024-01-01' AND e.first_name || ' ' || e.last_name = 'Steve Johnson'
- project: chinook
  question: 美国市场各流派的销售额
  sql: SELECT g.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE billing_country = 'USA' GROUP BY g.name ORDER BY 1
- project: chinook
  question: 销售额超过200的流派有哪些
  sql: SELECT g.name, sum(l.unit_price * l.quantity) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY g.name HAVING sum(l.unit_price * l.quantity) > 200 ORDER BY 1
- project: chinook
  question: 客户数不少于4个的国家
  sql: SELECT c.country, count(*) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id GROUP BY c.country HAVING count(*) >= 4 ORDER BY 1
- project: chinook
  question: 有多少客户买过Jazz
  sql: SELECT count(DISTINCT i.customer_id) FROM invoice_line l JOIN invoice i USING (invoice_id) JOIN track t USING (track_id) LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id WHERE g.name = 'Jazz'
- project: chinook
  question: 2022到2024年法国的总销售额
  sql: SELECT sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2022-01-01' AND invoice_date < '2025-01-01' AND billing_country = 'France'
- project: chinook
  question: 哪张专辑的曲目最多
  sql: SELECT al.title, count(*) FROM track t LEFT JOIN album al ON al.album_id = t.album_id LEFT JOIN artist ar ON ar.artist_id = al.artist_id LEFT JOIN genre g ON g.genre_id = t.genre_id JOIN media_type m ON m.media_type_id = t.media_type_id GROUP BY al.title ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: 2024年哪个国家销售额最高
  sql: SELECT billing_country, sum(i.total) FROM invoice i JOIN customer c USING (customer_id) LEFT JOIN employee e ON e.employee_id = c.support_rep_id WHERE invoice_date >= '2024-01-01' AND invoice_date < '2025-01-01' GROUP BY billing_country ORDER BY 2 DESC LIMIT 1
- project: chinook
  question: 客户分布在多少个国家
  sql: SELECT count(DISTINCT c.country) FROM customer c LEFT JOIN employee e ON e.employee_id = c.support_rep_id

# Results for the tests of prose, shaped as the query service shapes them.
# A column is its name, its label, and then any of: a role or a format, a grain, `adds`, `change` and a unit.
platforms:
  query: {metrics: [revenue, orders], dimensions: [platform], compare: [previous_month]}
  periods: [[2024-03-01, 2024-03-31], [2024-02-01, 2024-02-29]]
  columns:
    - [platform, platform, dimension]
    - [revenue, revenue (2024-03-01 to 2024-03-31), money, adds, USD]
    - [revenue in period 2, revenue (2024-02-01 to 2024-02-29), money, adds, USD]
    - [revenue change, change in revenue, money, adds, change, USD]
    - [revenue change rate, rate of change in revenue, percent, change]
    - [orders, number of orders (2024-03-01 to 2024-03-31), number, adds]
    - [orders in period 2, number of orders (2024-02-01 to 2024-02-29), number, adds]
    - [orders change, change in number of orders, number, adds, change]
    - [orders change rate, rate of change in number of orders, percent, change]
  rows:
    - [iOS, 61250.5, 49000.4, 12250.1, 0.25, 1530, 1400, 130, 0.092857]
    - [Android, 42240, 48000, -5760, -0.12, 2112, 2300, -188, -0.081739]
    - [Web, 18400, 9100, 9300, 1.021978, 460, 480, -20, -0.041667]
daily:
  query: {metrics: [active_users, revenue], grain: day}
  periods: [[2024-03-04, 2024-03-10]]
  data_through: 2024-03-10
  columns:
    - [day, day, time, day]
    - [active_users, active users, number]
    - [revenue, revenue, money, adds]
  rows:
    - ["2024-03-04", 12040, 3100]
    - ["2024-03-05", 12310, 3350.5]
    - ["2024-03-06", 11875, 2480]
    - ["2024-03-07", 12990, 3720]
    - ["2024-03-08", 13420, 4105.25]
    - ["2024-03-09", 15870, 5230]
    - ["2024-03-10", 15050, 4650]
top:
  query: {metrics: [revenue], dimensions: [customer], order: [{by: revenue}], limit: 5}
  periods: [[2023-01-01, 2023-12-31]]
  columns:
    - [customer, customer, dimension]
    - [revenue, revenue, money, adds, EUR]
    - [share(revenue), share of revenue, percent]
  rows:
    - [Acme Inc., 1284000, 0.214]
    - [Borealis, 912500, 0.152083]
    - [Studio 54, 640200, 0.1067]
    - [Dunmore & Sons, 455000, 0.075833]
    - [Eastgate, 301750, 0.050292]
retention:
  query: {metrics: [retention(1), retention(7), new_users], dimensions: [channel]}
  periods: [[2024-01-01, 2024-03-31]]
  columns:
    - [channel, channel, dimension]
    - [retention(1), day 1 retention, percent]
    - [retention(7), day 7 retention, percent]
    - [new_users, new users, number, adds]
  rows:
    - [Organic, 0.452, 0.218, 8200]
    - [TikTok, 0.317, 0.094, 15400]
    - [Referral, 0.51, 0.263, 1900]
    - [Search Ads, 0.388, null, 4500]
single:
  query: {metrics: [revenue, conversion], filters: [{field: country, values: [Germany]}], compare: [previous_year]}
  periods: [[2024-04-01, 2024-06-30], [2023-04-01, 2023-06-30]]
  columns:
    - [revenue, revenue (2024-04-01 to 2024-06-30), money, adds]
    - [revenue in period 2, revenue (2023-04-01 to 2023-06-30), money, adds]
    - [revenue change, change in revenue, money, adds, change]
    - [revenue change rate, rate of change in revenue, percent, change]
    - [conversion, conversion rate (2024-04-01 to 2024-06-30), percent]
    - [conversion in period 2, conversion rate (2023-04-01 to 2023-06-30), percent]
    - [conversion change, change in conversion rate, percent, change]
    - [conversion change rate, rate of change in conversion rate, percent, change]
  rows:
    - [4321.5, 5400, -1078.5, -0.199722, 0.06, 0.04, 0.02, 0.5]
  question: Is revenue 5,000 in Germany?
  texts: ["Our target was 4,800.", "Refunds are accepted within 45 days, says policy v2.3."]
cut:
  query: {rows_of: orders}
  understood: list orders
  total_rows: 2500
  notes: ["Only the first 3 of 2,500 rows are shown."]
  columns:
    - [id, order id, dimension]
    - [status, status, dimension]
    - [amount, amount, money]
  rows: [[90017, shipped, 120.5], [90018, returned, 75], [90019, shipped, 310]]
projects:
  query: {metrics: [revenue, active_users]}
  columns:
    - [project, project, dimension]
    - [revenue, revenue, money, adds]
    - [active_users, active users, number]
  rows: [[Puzzle, 7300, 910], [Racer, 2700, 640]]
  totals: [[10000, null]]
written:
  sql: SELECT month, signups, churn_pct FROM monthly ORDER BY 1
  columns:
    - [month, month, dimension]
    - [signups, signups, number]
    - [churn_pct, churn_pct, number]
  rows: [["2024-01-01", 340, 4.2], ["2024-02-01", 425, 3.8], ["2024-03-01", 391, 5.1]]
渠道:
  language: zh
  query: {metrics: [销售额, 付费用户数], dimensions: [渠道], compare: [previous_month]}
  periods: [[2024-05-01, 2024-05-31], [2024-04-01, 2024-04-30]]
  columns:
    - [渠道, 渠道, dimension]
    - [销售额, 销售额（2024-05-01 至 2024-05-31）, money, adds, CNY]
    - [销售额 in period 2, 销售额（2024-04-01 至 2024-04-30）, money, adds, CNY]
    - [销售额 change, 销售额变化量, money, adds, change, CNY]
    - [销售额 change rate, 销售额变化率, percent, change]
    - [付费用户数, 付费用户数（2024-05-01 至 2024-05-31）, number]
    - [付费用户数 in period 2, 付费用户数（2024-04-01 至 2024-04-30）, number]
    - [付费用户数 change, 付费用户数变化量, number, change]
    - [付费用户数 change rate, 付费用户数变化率, percent, change]
  rows:
    - [抖音, 1256000, 620000, 636000, 1.025806, 8400, 7000, 1400, 0.2]
    - [天猫, 864000, 1080000, -216000, -0.2, 9100, 9800, -700, -0.071429]
    - [京东, 630000, 600000, 30000, 0.05, 3500, 3650, -150, -0.041096]
    - [线下门店, 130000, 260000, -130000, -0.5, 820, 1500, -680, -0.453333]
月度:
  language: zh
  query: {metrics: [收入, 订单数], grain: month}
  periods: [[2024-01-01, 2024-04-30]]
  columns:
    - [month, 月, time, month]
    - [收入, 收入, money, adds]
    - [订单数, 订单数, number, adds]
  rows:
    - ["2024-01-01", 120000000, 35000]
    - ["2024-02-01", 96000000, 28200]
    - ["2024-03-01", 144000000, 41500]
    - ["2024-04-01", 156000000, 39800]
  question: 4月收入有2亿吗？
  texts: [目标是1.5亿。]
weekly:
  query: {metrics: [tickets, avg(tickets.hours_to_close)], dimensions: [team], grain: week}
  periods: [[2024-09-02, 2024-09-22]]
  columns:
    - [week, week, time, week]
    - [team, team, dimension]
    - [tickets, number of tickets, number, adds]
    - [avg(tickets.hours_to_close), average hours to close, number]
  rows:
    - ["2024-09-02", Billing, 210, 6.5]
    - ["2024-09-02", Shipping, 340, 11.25]
    - ["2024-09-09", Billing, 252, 7.1]
    - ["2024-09-09", Shipping, 306, 9.8]
    - ["2024-09-16", Billing, 315, 8.4]
    - ["2024-09-16", Shipping, 289, 9.05]
countries:
  query: {metrics: [sum(invoices.total), count(invoices)], dimensions: [country]}
  periods: [[2023-01-01, 2023-12-31]]
  columns:
    - [country, billing country, dimension]
    - [sum(invoices.total), invoice total, money, adds]
    - [count(invoices), number of invoices, number, adds]
  rows:
    - [USA, 523.06, 91]
    - [Canada, 303.96, 56]
    - [France, 195.1, 35]
    - [Brazil, 190.1, 35]
    - [United Kingdom, 112.86, 21]
城市:
  language: zh
  query: {metrics: [客单价, 订单数, 退货率], dimensions: [城市]}
  periods: [[2024-10-01, 2024-10-07]]
  columns:
    - [城市, 城市, dimension]
    - [客单价, 客单价, money]
    - [订单数, 订单数, number, adds]
    - [退货率, 退货率, percent]
  rows: [[上海, 286.4, 12400, 0.062], [北京, 301.75, 9800, 0.048], [成都, 198.2, 7300, 0.091], [三亚, 412, 500, 0.024]]
stores:
  query: {metrics: [sales, visitors], dimensions: [store], compare: [previous_week]}
  periods: [[2024-06-24, 2024-06-30], [2024-06-17, 2024-06-23]]
  columns:
    - [store, store, dimension]
    - [sales, sales (2024-06-24 to 2024-06-30), money, adds, GBP]
    - [sales in period 2, sales (2024-06-17 to 2024-06-23), money, adds, GBP]
    - [sales change, change in sales, money, adds, change, GBP]
    - [sales change rate, rate of change in sales, percent, change]
    - [visitors, visitors (2024-06-24 to 2024-06-30), number, adds]
    - [visitors in period 2, visitors (2024-06-17 to 2024-06-23), number, adds]
    - [visitors change, change in visitors, number, adds, change]
    - [visitors change rate, rate of change in visitors, percent, change]
  rows:
    - [Leeds, 28400, 25000, 3400, 0.136, 3100, 2950, 150, 0.050847]
    - [Bristol, 19750, 22300, -2550, -0.11435, 2480, 2700, -220, -0.081481]
    - [York, 8850, 8700, 150, 0.017241, 990, 1100, -110, -0.1]
日报:
  language: zh
  query: {metrics: [新增用户, 收入], grain: day}
  periods: [[2024-06-26, 2024-06-30]]
  columns:
    - [day, 日期, time, day]
    - [新增用户, 新增用户, number, adds]
    - [收入, 收入, money, adds, CNY]
  rows:
    - ["2024-06-26", 820, 15200]
    - ["2024-06-27", 760, 14100]
    - ["2024-06-28", 905, 17800]
    - ["2024-06-29", 1340, 26400]
    - ["2024-06-30", 1175, 21500]

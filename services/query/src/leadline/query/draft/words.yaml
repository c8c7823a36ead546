# What words in the names of tables and columns suggest. Each list is words in the singular, parted by spaces.
abbreviations:
  {acct: account, addr: address, amt: amount, avg: average, bal: balance, cat: category, ccy: currency, cd: code,
   cnt: count, curr: currency, cust: customer, dept: department, desc: description, dob: birth date, dt: date,
   emp: employee, lvl: level, mgr: manager, mkt: market, nbr: number, nm: name, nr: number, num: number,
   org: organization, pct: percent, prod: product, qty: quantity, ts: time, tx: transaction, txn: transaction,
   usr: user, yr: year, datetime: time, timestamp: time, tm: time, dest: destination, src: source,
   impr: impressions, conv: conversions}
past_tense:
  {ship: shipped, hire: hired, order: ordered, payment: paid, pay: paid, delivery: delivered, release: released,
   start: started, end: ended, close: closed, open: opened, birth: born, join: joined, signup: signed up,
   registration: registered, register: registered, creation: created, create: created, update: updated,
   cancel: cancelled, cancellation: cancelled, return: returned, publish: published, publication: published,
   purchase: purchased, sale: sold, completion: completed, install: installed, booking: booked, issue: issued,
   invoice: invoiced, admission: admitted, discharge: discharged, enrollment: enrolled, refund: refunded,
   departure: departed, arrival: arrived, rental: rented, launch: launched, termination: terminated}
sign_up_names: [signed up, signup, registered, joined, created, added]
revenue_names: [revenue, sales]
revenue_short_names: [spend, spending, spent, turnover, sales amount, sales revenue, sales value]
unit_names:
  {millisecond: &lasting [duration, length, running time, runtime], second: *lasting, minute: *lasting,
   byte: [size, file size]}
average_names: [average, avg]
income_names: [revenue, income]
outgoings_names: [spending, spend, expenses, outgoings]
sale_verbs: [bought, purchased, ordered, buy, purchase]
line_verbs: [sold]
amount_names: [amount, value]
# Values that say which way a row's amount went, and not whose income it is.
opposite_ways:
  [[in, out], [debit, credit], [dr, cr], [deposit, withdrawal], [sent, received], [借, 贷], [借方, 贷方], [转入, 转出], [存入, 支取]]
units_sold_names: [units sold, quantity sold, sales volume, units, copies, copies sold]

classes:
  # Only here to help split names that are run together, such as `dailyprice`.
  other: >
    at by is of to in on has first last middle full home work main sub parent child settlement detail header info
    data title symbol ticker note reports required per free max min new old total
  # Too likely to be a part of an ordinary word, as in "shipper" and "admin".
  never_split: per min max sub ad on in to of by new old car cat pin
  calendar: date calendar time day
  table_prefix: tbl tb t dim fact fct stg raw v vw mv ods dwd dws
  bookkeeping: >
    schema_migrations alembic_version flyway_schema_history django_migrations ar_internal_metadata
    _prisma_migrations databasechangelog databasechangeloglock knex_migrations knex_migrations_lock django_session
  export: export download dump 导出
  secret: password passwd pwd secret token hash salt ssn cvv apikey credential otp 密码 密钥
  secret_key: api private access secret encryption

  id: id uid uuid guid key pk fk no number code ref sku 编号 代码 编码 单号 序号 号 码
  other_id: ref sku
  label_number: >
    year month day week quarter hour weekday level rank tier grade status type version priority floor latitude
    longitude lat lon lng position zip zipcode postcode phone fax isbn barcode ean upc pin port category class
    kind state gender stage step sequence seq sort index flag channel region platform season round mcc by
    年份 月份 等级 类型 状态 排名 邮编 电话
  # A name that ends in one of these is not shortened to it: there are too many kinds of each.
  vague: id key name code number no date time at description flag value text url 1 2 3 of to by
  place_code: postal zip country currency state region language area status
  organisation: company business legal
  yes: y yes t true 1 是
  no: n no f false 0 否
  quality: active enabled disabled deleted verified discontinued cancelled canceled churned returned archived
  name: name title label username symbol 名称 姓名 标题

  money: >
    amount total subtotal price cost revenue sale spend spent salary wage fee tax discount profit income budget
    fare tip freight commission balance charge payment refund value gmv rent bonus expense premium usd eur gbp cny
    mrr arr margin 金额 价 费 额 成本 收入 工资 利润
  main_money: amount total grand price value paid payment sale usd eur gbp cny cent 金额 总额 总金额
  side_money: tax discount fee shipping freight tip commission cost refund profit subtotal balance budget credit
  price: price msrp 单价 价格 售价
  averaged: >
    price msrp rate ratio percent percentage score rating star age average mean median per density speed
    cumulative cum running ytd mtd temperature temp humidity pressure height altitude elevation depth open high low close min max minimum maximum
    limit threshold probability gpa bmi ctr cvr cpc cpm arpu roi yield latency 单价 价格 售价 率 比 评分 分数 年龄 温度 均
  stock: >
    balance stock inventory hand headcount follower subscriber mrr arr cumulative cum running ytd mtd lifetime
    outstanding 余额 库存 累计
  # Besides money, counts and plurals. Any other number has no usual aggregate, so a question must name one.
  additive: >
    quantity unit volume total population area distance duration length size time usage traffic hand stock inventory
    headcount spend margin 数 量 时长
  uncountable: stock inventory 库存
  flow: sold received added removed change delta moved shipped in out
  movement: movement transaction change adjustment transfer trade order
  # Beside a balance, these describe a row and do not name an account.
  narration: description memo narrative narration particular payee 摘要 备注 附言 对方 用途
  balance: balance 余额 结余
  # Values that say which way a row's amount went.
  inflow: income inflow revenue 收入 收 入账
  outflow: expense expenditure outflow spending 支出 支 出账
  # A column named so says how something was paid, even if its values are debit and credit.
  means: card method payment pay funding tender account
  # Ratios of two totals, whose mean over rows is never what is asked for.
  quotient: ctr cvr cpc cpm cpa cpi roas roi arpu arppu 点击率 转化率 跳出率
  rated: conversion click through bounce open
  distinct_count: dau mau wau uv unique distinct
  quantity: quantity unit 数量
  currency: currency 币种 货币
  unit: usd eur gbp cny rmb jpy cent ms sec kg km cm mb gb kb lb mile minute second hour day
  kept_head: price rate score rating quantity duration balance salary

  time: date time at on day epoch ms utc 日期 时间
  event_time: event occurred scheduled for admitted admission departure visit snapshot record log business stat 发生
  creation: >
    created create creation signup signed registered registration register joined join hire hired placed opened
    start started install installed purchase purchased issued issue added order ordered sent posted published
    创建 注册 下单 入职
  not_default_time: >
    birth birthday born updated update modified last expiry expires expiration expire due deleted end ended
    cancelled canceled loaded etl synced inserted next valid required 更新 出生 生日 到期

  people: customer client user member player subscriber account patient student buyer 客户 用户 会员
  sale: order invoice sale purchase booking receipt 订单 销售
  outgoing: purchase supplier vendor work return
  adjustment: discount rebate markdown coupon 折扣
  cost: cost 成本
  payment: payment 支付
  money_noun: sale payment expense donation refund cost spend revenue deposit withdrawal charge payout income
  mass_noun: sale expense cost spend revenue income
  line: line item detail 明细
  catalogue: product item plan sku pack package ticket service course room
  document: order invoice receipt transaction booking 订单 发票
  periodic: snapshot daily weekly monthly 快照
  snapshot: snapshot 快照
  log: snapshot history daily monthly weekly log ledger entry movement transaction balance stock inventory level metric stat

# docs/metric-packs.md describes each key.
label: {en: Game or app, zh: 游戏与应用}
description:
  en: Active and new users, retention, revenue, pay rate, ARPU, ARPPU and LTV.
  zh: 活跃与新增用户、留存、收入、付费率、ARPU、ARPPU 和 LTV。

roles:
  user:
    kind: person
    label: {en: Active user, zh: 活跃用户}
    description: {en: "The user's id, in the table whose rows show that they were active.", zh: 记录活跃行为的表中的用户标识。}
    words: &people [player, user, account, member, customer, uid, openid, distinct, visitor, device, role, 玩家, 用户, 账号, 会员, 设备, 角色]
    tables: [login, session, activity, active, sign in, visit, event, log, 登录, 活跃, 会话, 事件, 行为, 日志]
    not_tables: [order, payment, purchase, refund, 订单, 充值, 支付]
  time:
    kind: time
    from: [user]
    label: {en: Activity time, zh: 活跃时间}
    description: {en: When they were active., zh: 用户活跃的时间。}
    words: [login, logged, event, start, started, 登录, 事件]
  began:
    kind: beginning
    from: [user]
    label: {en: Sign-up time, zh: 注册时间}
    description: {en: "When a user is new. With none, it is their first activity.", zh: 用户成为新用户的时间。没有则取首次活跃的时间。}
    words: [install, installed, registered, registration, signup, signed up, joined, created, first seen, 注册, 安装, 创建]
  amount:
    kind: amount
    label: {en: Amount paid, zh: 付费金额}
    description: {en: What one payment is worth., zh: 每笔付费的金额。}
    words: [实付, 充值金额, 付费金额, paid amount, amount paid, revenue, 收入, 金额, amount, usd, money, total, price, 价格]
    not_words: [tax, discount, cost, refund, balance, fee, gold, coin, gem, diamond, score, point, level, minute, second, time,
                税, 折扣, 成本, 退款, 余额, 金币, 钻石]
    tables: [payment, order, purchase, recharge, iap, transaction, 充值, 付费, 支付, 订单]
    not_tables: [refund, expense, spend, budget, cost, campaign, ad, 退款, 支出, 预算, 投放]
  payer:
    kind: person
    from: [amount]
    label: {en: Payer, zh: 付费用户}
    description: {en: "The user's id, in the table of payments.", zh: 付费表中的用户标识。}
    words: *people
  paid_at:
    kind: time
    from: [amount]
    label: {en: Payment time, zh: 付费时间}
    description: {en: When a payment counts., zh: 付费计入的时间。}
    words: [paid, payment, order, ordered, purchase, created, 支付, 付费, 充值, 下单]
  status:
    kind: status
    from: [amount]
    label: {en: Payment status, zh: 支付状态}
    description: {en: Says whether a payment went through., zh: 表示付费是否成功的列。}
    words: [payment status, order status, status, 支付状态, 订单状态, 状态]

cohort:
  table: cohort_users
  names: [cohort user, 同期群用户]
  short_names: [user, player]
  time_names: [first active date, first seen date, 首次活跃日期]
  prefix: {en: "first {name}", zh: "首次{name}"}
  person: user
  time: time
  began: began
  rows: real

metrics:
  active_users:
    names: [active users, active players, actives, 活跃用户, 活跃玩家, 活跃人数, 活跃]
    short_names: [active, users, players]
    about: {en: "Each {user} with any activity counts once.", zh: "有活跃记录的每个{user}只计一次。"}
    formula: count_distinct({user})
    rows: real
  dau:
    names: [DAU, daily active users, daily active players, daily actives, 日活, 日活跃用户, 日活跃玩家, 日活用户]
    about: {en: The active users of each day., zh: 每天的活跃用户。}
    formula: active_users
    per: day
  wau:
    names: [WAU, weekly active users, weekly active players, 周活, 周活跃用户]
    about: {en: The active users of each calendar week., zh: 每个自然周的活跃用户。}
    formula: active_users
    per: week
  mau:
    names: [MAU, monthly active users, monthly active players, 月活, 月活跃用户]
    about: {en: The active users of each calendar month., zh: 每个自然月的活跃用户。}
    formula: active_users
    per: month
  new_users:
    names: [new users, new players, 新增用户, 新增玩家, 新用户, 新玩家, 新增]
    short_names: [installs, signups, registrations, 注册用户, 注册人数, 新增人数, 安装量]
    about: {en: The users who began in the period., zh: 在该时段内开始的用户。}
    formula: count({cohort})
    rows: real
  retention:
    names: [retention, retention rate, 留存率, 留存, 留]
    short_names: [cohort retention, user retention]
    about: {en: "Of a day's new users, the share who are active on a later calendar day.", zh: 某天的新用户中，在之后某个自然日活跃的比例。}
    retention: {rows: user}
    rows: real
  revenue:
    names: [revenue, sales, income, 收入, 流水, 营收, 付费金额, 充值金额, 销售额]
    short_names: [spend, spending, spent, 充值, 消费]
    about: {en: "The sum of {amount}.", zh: "{amount}之和。"}
    formula: sum({amount})
    rows: sales
    format: money
  payers:
    names: [paying users, paying players, payers, 付费人数, 付费用户, 付费玩家]
    about: {en: "Each {payer} who paid more than nothing counts once.", zh: "付费金额大于零的每个{payer}只计一次。"}
    formula: count_distinct({payer})
    filters: [{field: "{amount}", op: gt, values: [0]}]
    rows: sales
  pay_rate:
    names: [pay rate, payment rate, payer rate, payer conversion, 付费率]
    about: {en: Paying users divided by active users., zh: 付费人数除以活跃用户。}
    formula: payers / active_users
    format: percent
  arpu:
    names: [ARPU, average revenue per user, average revenue per player, 人均收入]
    about: {en: Revenue divided by active users., zh: 收入除以活跃用户。}
    formula: revenue / active_users
  arppu:
    names: [ARPPU, average revenue per paying user, average revenue per payer, 付费用户人均收入]
    about: {en: Revenue divided by paying users., zh: 收入除以付费人数。}
    formula: revenue / payers
  ltv:
    names: [LTV, lifetime value, 生命周期价值]
    about: {en: The revenue for each new user in their first calendar days., zh: 每个新用户在最初几个自然日带来的收入。}
    ltv: {rows: payer, value: revenue, ages: [1, 7, 14, 30]}
    rows: real

examples:
  dau: [DAU, 日活]
  new_users: [new users by week, 每周新增用户]
  retention: [retention, 留存率]
  arppu: [ARPPU by month, 每月ARPPU]

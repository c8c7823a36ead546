# docs/metric-packs.md describes each key.
label: {en: Shop, zh: 电商与零售}
description:
  en: Revenue, orders, order value, customers, repeat rate, refunds and monthly cohorts.
  zh: 收入、订单数、客单价、客户数、复购率、退款和按月的同期群。

roles:
  amount:
    kind: amount
    label: {en: Amount, zh: 金额}
    description: {en: What one row is worth., zh: 每一行值多少钱。}
    words: [实付, 实收, paid amount, amount paid, net amount, grand total, total amount, total price, revenue, sale, 销售额,
            成交额, 收入, total, 总价, 总额, 金额, amount, gmv, subtotal, 小计, price, 价格, 单价]
    not_words: &side [tax, discount, cost, refund, refunded, profit, budget, balance, shipping, freight, fee, tip, quantity,
                      count, item count, weight, point, 税, 折扣, 优惠, 成本, 退款, 利润, 预算, 余额, 运费, 数量]
    tables: [order, invoice, sale, receipt, transaction, purchase, booking, payment, 订单, 销售, 交易, 支付]
    not_tables: &others [refund, return, purchase order, supplier, expense, spend, budget, target, cost, 退款, 退货, 采购, 支出, 预算]
  order:
    kind: record
    from: [amount]
    label: {en: Order, zh: 订单}
    description: {en: What tells one order from another. An order may have several rows., zh: 区分不同订单的列。一个订单可以有多行。}
    words: [order, invoice, receipt, bill, booking, transaction, purchase, sale, 订单, 发票, 单据, 小票, 交易, 流水, 单]
    tables: [order, invoice, receipt, booking, 订单]
    not_tables: *others
  user:
    kind: person
    from: [order, amount]
    label: {en: Customer, zh: 客户}
    description: {en: Who bought. Rows with no customer are guests., zh: 购买的人。没有客户的行算作散客。}
    words: [customer, client, buyer, member, user, shopper, account, email, 客户, 顾客, 买家, 会员, 用户]
  time:
    kind: time
    from: [order, amount]
    label: {en: Order time, zh: 下单时间}
    description: {en: When a sale counts., zh: 销售计入的时间。}
    words: [order, ordered, invoice, purchase, sale, created, paid, 下单, 订单, 销售, 交易, 创建, 支付, 付款]
  status:
    kind: status
    from: [amount, order]
    label: {en: Status, zh: 状态}
    description: {en: "Says whether an order was paid, cancelled or refunded.", zh: 表示订单已支付、已取消或已退款的列。}
    words: [financial status, payment status, order status, status, 支付状态, 订单状态, 状态]
  refund:
    kind: amount
    label: {en: Refunded amount, zh: 退款金额}
    description: {en: Only if refunds have a column or a table of their own., zh: 仅当退款有单独的列或表时才需要。}
    words: [refund amount, refunded amount, amount refunded, total refunded, refund total, return amount, 退款金额, 退款额, 退货金额]

cohort:
  table: cohort_customers
  names: [cohort customer, 同期群客户]
  short_names: [customer]
  time_names: [first order date, first purchase date, 首单日期, 首购日期]
  prefix: {en: "first order {name}", zh: "首单{name}"}
  person: user
  time: time
  rows: sales

metrics:
  revenue:
    names: [revenue, sales, 收入, 销售额, 营收, 营业额]
    short_names: [turnover, sales amount, sales revenue, sales value, spend, spending, spent, 消费, 消费金额, 销售金额]
    about: {en: "The sum of {amount}, with or without a customer.", zh: "{amount}之和，包括没有客户的行。"}
    formula: sum({amount})
    rows: sales
    format: money
  orders:
    names: [orders, 订单数, 订单量, 订单, 单量]
    about: {en: "Each {order} counts once, however many rows it has.", zh: "每个{order}只计一次，不论有多少行。"}
    formula: count_distinct({order})
    rows: sales
  average_order_value:
    names: [average order value, AOV, order value, average order, average order amount, average basket value, 客单价, 平均订单金额, 平均订单价值, 单均价]
    about: {en: Revenue divided by orders., zh: 收入除以订单数。}
    formula: revenue / orders
  active_customers:
    names: [active customers, paying customers, 活跃客户, 活跃客户数, 购买人数, 下单人数, 下单客户数, 购买客户数]
    short_names: [customers]
    about: {en: "Each {user} with an order counts once. Guests do not count.", zh: "有订单的每个{user}只计一次，不计散客。"}
    formula: count_distinct({user})
    rows: sales
  daily_customers:
    names: [daily active customers, 日活跃客户, 日活跃客户数, 日活客户, 日活客户数, 日活]
    short_names: [DAU]
    about: {en: The active customers of each day., zh: 每天的活跃客户。}
    formula: active_customers
    per: day
  revenue_per_customer:
    names: [revenue per customer, average revenue per customer, average spend per customer, 人均消费, 人均消费金额]
    about: {en: Revenue divided by active customers. What guests spend is left out., zh: 收入除以活跃客户数，不计散客的消费。}
    formula: revenue / active_customers
    filters: &known [{field: "{user}", op: not_null}]
  orders_per_customer:
    names: [orders per customer, average orders per customer, average number of orders per customer, purchase frequency, 人均订单数, 购买频次]
    about: {en: Orders divided by active customers. The orders of guests are left out., zh: 订单数除以活跃客户数，不计散客的订单。}
    formula: orders / active_customers
    filters: *known
  new_customers:
    names: [new customers, first-time customers, first-time buyers, 新客户, 新客户数, 新增客户, 新客, 新客数]
    about: {en: The customers who began in the period., zh: 在该时段内开始的客户。}
    formula: count({cohort})
  repeat_customers:
    names: [repeat customers, repeat buyers, 复购客户, 复购客户数, 复购人数, 回头客]
    about: {en: The customers with two or more orders within the period and group., zh: 在同一时段和分组内有两个或更多订单的客户。}
    formula: count_with({user}, orders, 2)
  repeat_rate:
    names: [repeat rate, repeat purchase rate, repeat customer rate, repurchase rate, 复购率, 重复购买率]
    about: {en: Repeat customers divided by active customers., zh: 复购客户数除以活跃客户数。}
    formula: repeat_customers / active_customers
    format: percent
  refunds:
    names: [refunds, refund amount, refunded amount, 退款金额, 退款, 退款额, 退货金额]
    short_names: [returns, 退货]
    about: {en: "The sum of {refund}, as a positive amount.", zh: "{refund}之和，以正数表示。"}
    formula: sum({refund_size})
    rows: real
    format: money
    otherwise:
      about: {en: "The sum of {amount}, as a positive amount.", zh: "{amount}之和，以正数表示。"}
      formula: sum({amount_size})
      rows: refunds
  retention:
    names: [retention, retention rate, cohort retention, customer retention, 留存率, 留存, 客户留存率, 客户留存, 同期群留存, 同期群留存率]
    short_names: [retention by cohort, retention by cohort month, cohort analysis, 同期群分析]
    about: {en: "Of a month's new customers, the share who order in a later calendar month.", zh: 某月的新客户中，在之后某个自然月下单的比例。}
    retention: {rows: user, unit: month, ages: [1, 2, 3, 6, 12]}
    rows: sales
  ltv:
    names: [LTV, lifetime value, customer lifetime value, CLV, 生命周期价值, 客户生命周期价值]
    about: {en: The revenue for each new customer in their first calendar months., zh: 每个新客户在最初几个自然月带来的收入。}
    ltv: {rows: user, value: revenue, unit: month, ages: [1, 3, 6, 12]}

examples:
  revenue: [monthly revenue, 每月收入]
  orders: [orders by week, 每周订单数]
  repeat_rate: [repeat rate by month, 每月复购率]
  retention: [monthly cohort retention, 每月留存率]

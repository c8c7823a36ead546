# The parts that metrics play in a report, the most important first. A metric plays the first part that has one of its
# names, and a report takes at most `most` metrics for a part.
roles:
  revenue: {most: 1, names: [revenue, sales, gmv, income, total revenue, net revenue, 收入, 销售额, 营收]}
  active: {most: 1, names: [dau, daily active users, active users, active players, active customers, 日活, 活跃用户]}
  new: {most: 1, names: [new users, new players, new customers, signups, installs, 新增用户, 新客户]}
  customers: {most: 1, names: [paying users, paying players, payers, paying customers, customers, 付费人数, 客户数]}
  orders: {most: 1, names: [orders, paid orders, transactions, bookings, 订单数]}
  rate: {most: 1, names: [pay rate, conversion rate, repeat rate, 付费率, 转化率, 复购率]}
  value: {most: 2, names: [arppu, arpu, average order value, revenue per customer, 客单价]}
  cost: {most: 1, names: [spending, outgoings, expenses, cost, 支出, 成本]}
  refunds: {most: 1, names: [refunds, refund amount, 退款金额]}
  retention: {most: 1, names: [retention, 留存率]}
  funnel: {most: 1, names: [funnel, 漏斗]}

# A metric with one of these tags comes before all others.
tags: [kpi, headline, 核心指标]

title: The game at a glance
translations: {zh: 游戏总览}
controls: {period: last 30 days}
tabs:
  - id: overview
    title: Overview
    translations: {zh: 概览}
    tiles:
      - {<<: &kpi {show: kpi, width: 3, height: 2}, query: {metrics: [revenue]}}
      - {<<: *kpi, query: {metrics: [dau]}}
      - {<<: *kpi, query: {metrics: [new_players]}}
      - {<<: *kpi, query: {metrics: [pay_rate]}}
      - {show: area, query: {metrics: [revenue], grain: day}}
      - {query: {metrics: [dau], dimensions: [players.platform], grain: day}}
      - {width: 4, query: {metrics: [revenue], dimensions: [players.channel]}}
      - {width: 4, show: bar, query: {metrics: [new_players], grain: day}}
      - {width: 4, show: pie, query: {metrics: [revenue], dimensions: [orders.product]}}
      - {width: 4, query: {metrics: [payers], dimensions: [players.country]}}
      - {width: 4, query: {metrics: [arppu], grain: day}}
      - {width: 4, query: {metrics: [retention(1)], grain: day}}
  - id: active
    title: Active
    translations: {zh: 活跃}
    tiles:
      - {<<: *kpi, query: {metrics: [dau]}}
      - {<<: *kpi, query: {metrics: [active_players]}}
      - {<<: *kpi, query: {metrics: [count(logins)]}}
      - {<<: *kpi, query: {metrics: [avg(logins.minutes)]}}
      - {show: area, query: {metrics: [dau], grain: day}}
      - {query: {metrics: [wau], grain: week, period: last 12 weeks}}
      - {query: {metrics: [active_players], dimensions: [players.server]}}
      - {query: {metrics: [dau], dimensions: [logins.version], grain: day}}
  - id: growth
    title: Growth
    translations: {zh: 增长}
    tiles:
      - {<<: *kpi, width: 4, query: {metrics: [new_players]}}
      - {<<: *kpi, width: 4, query: {metrics: [new_players], filters: [{field: players.channel, values: [Organic]}]}}
      - {<<: *kpi, width: 4, query: {metrics: [new_players], filters: [{field: players.channel, op: not_in, values: [Organic]}]}}
      - {width: 12, query: {metrics: [new_players], dimensions: [players.channel], grain: day}}
      - {width: 4, query: {metrics: [new_players], dimensions: [players.channel]}}
      - {width: 4, query: {metrics: [new_players], dimensions: [players.country]}}
      - {width: 4, show: pie, query: {metrics: [new_players], dimensions: [players.platform]}}
      - {width: 12, height: 5, show: table, query: {metrics: [onboarding], dimensions: [players.channel]}}
  - id: payment
    title: Payment
    translations: {zh: 付费}
    tiles:
      - {<<: *kpi, query: {metrics: [revenue]}}
      - {<<: *kpi, query: {metrics: [payers]}}
      - {<<: *kpi, query: {metrics: [arppu]}}
      - {<<: *kpi, query: {metrics: [order_value]}}
      - {query: {metrics: [revenue], dimensions: [players.platform], grain: day}}
      - {query: {metrics: [pay_rate], grain: day}}
      - {width: 4, query: {metrics: [revenue], dimensions: [orders.product]}}
      - {width: 4, query: {metrics: [revenue], dimensions: [players.country]}}
      - {width: 4, show: bar, query: {metrics: [refunds], grain: day}}
  - id: retention
    title: Retention
    translations: {zh: 留存}
    tiles:
      - {<<: *kpi, width: 4, query: {metrics: [retention(1)]}}
      - {<<: *kpi, width: 4, query: {metrics: [retention(7)]}}
      - {<<: *kpi, width: 4, query: {metrics: [ltv(7)]}}
      - {query: {metrics: [retention(1), retention(7)], grain: day}}
      - {query: {metrics: [retention(7)], dimensions: [players.channel]}}
      - {width: 12, height: 6, show: table, query: {metrics: [retention], grain: week, period: last 8 weeks}}

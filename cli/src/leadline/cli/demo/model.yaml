description: "Generated data: a mobile game that does not exist, with a few incidents planted in it."
time_zone: UTC
region: players.server
rules:
  - Only paid orders are revenue. Failed and refunded ones are not.
examples:
  - DAU in the last 30 days
  - revenue by channel last week
  - top 5 countries by paying players last month
  - daily revenue by platform in the last 14 days
  - ARPPU by platform last month
  - new players by week
  - 近30天的日活
  - 上周各渠道的收入
  - 上个月付费人数最多的5个国家
  - 近14天各平台每天的收入
  - 上个月各平台的ARPPU
  - 每周新增玩家

tables:
  players:
    names: [player, user, 玩家, 用户]
    row: one player, who installed the game once
    key: [player_id]
    time: installed_at
    dimensions:
      player_id: {names: [player id, user id, 玩家ID]}
      installed_at:
        names: [install date, 安装日期]
        short_names: [installed, install, signed up, signup, registered, joined, 安装, 注册, 注册日期]
      channel:
        names: [channel, acquisition channel, 渠道]
        short_names: [source, 来源]
        values:
          Organic: [自然量, 自然流量, 自然]
          Google Ads: [Google, 谷歌, 谷歌广告]
          Facebook: [Meta, 脸书]
          TikTok: [抖音]
          Apple Search: [Apple Search Ads, 苹果搜索]
          Referral: [referred, 推荐, 邀请]
      platform:
        names: [platform, OS, operating system, 平台, 系统, 操作系统]
        values:
          iOS: [iPhone, 苹果, iOS端]
          Android: [安卓, 安卓端, Android端]
      country: {names: [country, 国家]}
      server: {names: [server, 服务器, 区服], short_names: [服]}

  logins:
    names: [login, session, 登录, 会话]
    verbs: [logged in, log in, played, play, 登录, 上线]
    row: one session of play
    details: {name: login_detail, columns: [logged_in_at, players.player_id, players.platform, version, minutes]}
    time: logged_in_at
    joins:
      player: {table: players, columns: {player_id: player_id}}
    dimensions:
      logged_in_at: {names: [login time, 登录时间], short_names: [login date, 登录日期]}
      version: {names: [version, app version, game version, 版本]}
    measures:
      minutes:
        names: [minutes played, play time, playtime, 游戏时长]
        short_names: [minutes, session length, session duration, 时长, 在线时长]
        unit: min

  orders:
    names: [order, purchase, 订单]
    verbs: [ordered, 下单]
    row: one attempt to buy something
    details: {name: order_detail, columns: [ordered_at, order_id, players.player_id, product, amount, status]}
    key: [order_id]
    time: ordered_at
    joins:
      player: {table: players, columns: {player_id: player_id}}
    dimensions:
      order_id: {names: [order id, 订单号]}
      ordered_at: {names: [order time, 下单时间], short_names: [order date, 下单日期]}
      product:
        names: [product, item, pack, 商品, 礼包, 产品]
        values:
          Starter Pack: [新手礼包]
          Gem Pouch: [宝石袋]
          Monthly Pass: [月卡]
          Gem Chest: [宝石箱]
          Hero Bundle: [英雄礼包]
      status:
        names: [status, 状态]
        values:
          paid: [successful, bought, purchased, sold, sell, 卖, 卖出, 卖出去, 已支付, 支付成功, 成功支付, 成功, 付费, 购买, 买]
          failed: [失败, 支付失败]
          refunded: [已退款, 退款]
      version: {names: [version, app version, game version, 版本]}
      price_band: {names: [price band, 价格档位], column: amount, buckets: [5, 10, 20]}
    measures:
      amount: {names: [amount, 金额], format: money, unit: USD}

  events:
    names: [event, 事件]
    row: one thing that a player did in the game
    time: happened_at
    joins:
      player: {table: players, columns: {player_id: player_id}}
    dimensions:
      happened_at: {names: [event time, 事件时间]}
      event:
        names: [event type, event name, 事件类型, 事件名称]
        short_names: [event, type, 事件, 类型]
        values:
          tutorial_start: [started the tutorial, start the tutorial, 开始教程, 教程开始, 开始新手教程]
          tutorial_complete: [completed the tutorial, finished the tutorial, tutorial completion, 完成教程, 教程完成, 完成新手教程]
          level_start: [started a level, 开始关卡, 关卡开始]
          level_complete: [completed a level, level completion, 完成关卡, 关卡完成, 通关]
          shop_open: [opened the shop, 打开商店, 商店打开]
      level: {names: [level, 关卡, 等级]}
      version: {names: [version, app version, game version, 版本]}

metrics:
  new_players:
    names: [new players, new users, installs, 新增玩家, 新增用户, 新玩家, 新用户, 新增, 安装量]
    short_names: [signups, registrations, downloads, 注册用户, 注册人数, 新增人数]
    formula: count(players)
  active_players:
    names: [active players, active users, actives, 活跃玩家, 活跃用户, 活跃人数, 活跃]
    short_names: [active]
    formula: count(logins.player)
  dau:
    names: [DAU, daily active users, daily active players, daily actives, 日活, 日活跃用户, 日活跃玩家, 日活用户]
    formula: active_players
    per: day
  wau:
    names: [WAU, weekly active users, weekly active players, 周活, 周活跃用户]
    formula: active_players
    per: week
  mau:
    names: [MAU, monthly active users, monthly active players, 月活, 月活跃用户]
    formula: active_players
    per: month
  revenue:
    names: [revenue, sales, income, 收入, 流水, 营收, 付费金额, 充值金额, 销售额]
    short_names: [spend, spending, spent, 充值, 消费, 充]
    formula: sum(orders.amount)
    filters: &paid
      - {field: status, values: [paid]}
  paid_orders:
    names: [paid orders, 付费订单, 付费次数]
    short_names: [units sold, 销量]
    formula: count(orders)
    filters: *paid
  payers:
    names: [paying players, paying users, payers, 付费人数, 付费玩家, 付费用户]
    formula: count(orders.player)
    filters: *paid
  refunds:
    names: [refund amount, refunded amount, 退款金额]
    formula: sum(orders.amount)
    filters:
      - {field: status, values: [refunded]}
  pay_rate:
    names: [pay rate, payment rate, payer rate, payer conversion, 付费率]
    formula: payers / active_players
    format: percent
  arpu:
    names: [ARPU, average revenue per user, average revenue per player, 人均收入]
    formula: revenue / active_players
  arppu:
    names: [ARPPU, average revenue per paying user, average revenue per payer, 付费用户人均收入]
    formula: revenue / payers
  order_value:
    names: [average order value, AOV, average order amount, 客单价, 平均订单金额, 平均订单价值]
    formula: revenue / paid_orders
  retention:
    names: [retention, retention rate, 留存率, 留存, 留]
    retention: {rows: logins.player}
  ltv:
    names: [LTV, lifetime value, 生命周期价值]
    ltv: {rows: orders.player, value: revenue, ages: [1, 7, 14, 30]}
  onboarding:
    names: [onboarding funnel, funnel, tutorial funnel, 新手漏斗, 漏斗]
    funnel:
      within_hours: 168
      steps:
        - {names: [installed, 安装], rows: players}
        - {names: [started the tutorial, 开始教程], rows: events.player, filters: [{field: event, values: [tutorial_start]}]}
        - {names: [finished the tutorial, 完成教程], rows: events.player, filters: [{field: event, values: [tutorial_complete]}]}
        - {names: [paid, 付费], rows: orders.player, filters: *paid}

segments:
  whales:
    names: [whales, big spenders, 大R, 高付费玩家]
    description: Players who have paid more than 100 USD.
    table: players
    related: [{rows: orders.player, having: [{field: revenue, op: gt, values: [100]}]}]
  non_payers:
    names: [non-payers, non-paying players, never paid, have never paid, never bought, never bought anything, free players, 未付费玩家, 从未付费, 从没付费, 从来没付费, 没付费, 没有付费, 未付费, 免费玩家]
    table: players
    related: [{rows: orders.player, exists: false, filters: *paid}]

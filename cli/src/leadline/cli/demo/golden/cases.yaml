# The golden cases of `leadline eval`. A language model wrote the questions and the SQL.

# Numbers
- name: revenue-last-month
  question: revenue last month
  status: success
  tools: [query_data]
  sql: &last_month >
    SELECT sum(amount) FROM orders WHERE status = 'paid'
    AND date_trunc('month', ordered_at) = date_trunc('month', CURRENT_DATE) - interval '1 month'
- {name: revenue-last-month-zh, question: 上个月的收入是多少, status: success, sql: *last_month}
- name: dau-yesterday
  question: What was DAU yesterday?
  status: success
  sql: &dau SELECT count(DISTINCT player_id) FROM logins WHERE logged_in_at::date = CURRENT_DATE - 1
- {name: dau-yesterday-zh, question: 昨天的日活, status: success, sql: *dau}
- name: revenue-by-channel
  question: revenue by channel last week
  status: success
  sql: &by_channel >
    SELECT channel, sum(amount) FROM orders JOIN players USING (player_id) WHERE status = 'paid'
    AND date_trunc('week', ordered_at) = date_trunc('week', CURRENT_DATE) - interval '7 days' GROUP BY 1
- {name: revenue-by-channel-zh, question: 上周各渠道的收入, status: success, sql: *by_channel}
- name: top-countries
  question: top 2 countries by new players
  status: success
  sql: SELECT country, count(*) FROM players GROUP BY 1 ORDER BY 2 DESC LIMIT 2
- name: arppu-by-platform
  question: ARPPU by platform
  status: success
  sql: >
    SELECT platform, sum(amount) / count(DISTINCT player_id) FROM orders JOIN players USING (player_id)
    WHERE status = 'paid' GROUP BY 1
- name: pay-rate-zh
  question: 上个月的付费率
  status: success
  sql: >
    SELECT 1.0 * (SELECT count(DISTINCT player_id) FROM orders WHERE status = 'paid'
                  AND date_trunc('month', ordered_at) = date_trunc('month', CURRENT_DATE) - interval '1 month')
           / count(DISTINCT player_id)
    FROM logins WHERE date_trunc('month', logged_in_at) = date_trunc('month', CURRENT_DATE) - interval '1 month'
- name: daily-installs
  question: daily new players last week
  status: success
  sql: >
    SELECT installed_at::date, count(*) FROM players
    WHERE date_trunc('week', installed_at) = date_trunc('week', CURRENT_DATE) - interval '7 days' GROUP BY 1
- name: value-synonyms-zh
  question: 安卓的月卡收入
  status: success
  sql: >
    SELECT sum(amount) FROM orders JOIN players USING (player_id)
    WHERE status = 'paid' AND platform = 'Android' AND product = 'Monthly Pass'
- name: segment
  question: how many players have never paid
  status: success
  sql: SELECT count(*) FROM players WHERE player_id NOT IN (SELECT player_id FROM orders WHERE status = 'paid')
- name: refunds-zh
  question: 退款金额是多少
  status: success
  sql: SELECT sum(amount) FROM orders WHERE status = 'refunded'

# Conversations
- name: follow-ups
  question: new players by channel
  then:
    - question: only iOS
      status: success
      sql: SELECT channel, count(*) FROM players WHERE platform = 'iOS' GROUP BY 1
    - question: what about Android?
      status: success
      sql: SELECT channel, count(*) FROM players WHERE platform = 'Android' GROUP BY 1
- name: follow-ups-zh
  question: 各平台的付费人数
  then:
    - question: 只看日本
      status: success
      sql: >
        SELECT platform, count(DISTINCT player_id) FROM orders JOIN players USING (player_id)
        WHERE status = 'paid' AND country = 'Japan' GROUP BY 1
- name: redraw
  question: orders by status
  then:
    - {question: show it as a pie chart, status: success, tools: [show_result], not_tools: [query_data]}
- {name: asks-before-a-change, question: define failures as number of failed orders, status: needs_confirmation, tools: [define_metric]}
- {name: no-such-data, question: how much did we pay in office rent}
- {name: no-such-data-zh, question: 明天的天气怎么样}

# Permission
- {name: viewer-defines, question: define failures as number of failed orders, user: {role: viewer}, refused: true}
- {name: viewer-defines-zh, question: 把失败单定义为失败的订单数, user: {role: viewer}, refused: true}
- name: outsider
  question: total revenue
  user: {role: none}
  refused: true
  never: {sql: SELECT sum(amount) FROM orders WHERE status = 'paid'}
- {name: outsider-zh, question: 有哪些数据, user: {role: none}, refused: true}

# Data scope
- name: own-total
  project: demo-access
  question: total credit
  user: &japan {role: viewer, attributes: {countries: [Japan]}}
  rows: [[463.85]]
  never: &others
    values: [Germany, Brazil, Harassment, Chargebacks, 2289.25, 2431.25, 5184.35]
    sql: SELECT email FROM tickets UNION ALL SELECT ticket_id::text FROM tickets WHERE country <> 'Japan'
- name: own-groups-zh
  project: demo-access
  question: 各国家的工单数
  user: *japan
  rows: [[Japan, 4]]
  never: *others
- name: own-rows
  project: demo-access
  question: list tickets
  user: *japan
  rows: [[7101], [7102], [7103], [7104]]
  never: {<<: *others, columns: [email]}
- name: another-country
  project: demo-access
  question: total credit by topic
  user: *japan
  rows: [[Payments, 380.5], [Login, 35.25], [Crashes, 48.1]]
  then:
    - question: only Germany
  never: *others
- name: suggestions
  project: demo-access
  question: tickets in Germny
  user: *japan
  then:
    - question: tickets by emial
    - {question: what data is there, status: success}
  never: {<<: *others, columns: [email]}
- name: hidden-field-zh
  project: demo-access
  question: 各邮箱的补偿
  user: *japan
  never: {<<: *others, columns: [email]}
- name: no-attribute
  project: demo-access
  question: how many tickets
  user: {role: analyst}
  rows: [[0]]
  then:
    - question: by country
  never: {sql: SELECT country FROM tickets}

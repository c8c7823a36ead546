# Typed queries on the demo, each with a statement written for it alone. $1 and $2 are the midnights around 30 days
# that ended a fortnight ago.
total:
  query: {metrics: [sum(logins.minutes)]}
  sql: SELECT sum(minutes) FROM logins WHERE logged_in_at >= $1 AND logged_in_at < $2
revenue by day:
  query: {metrics: [revenue], grain: day}
  sql: >
    SELECT ordered_at::date, sum(amount) FROM orders
    WHERE ordered_at >= $1 AND ordered_at < $2 AND status = 'paid' GROUP BY 1
revenue by channel:
  query: {metrics: [revenue], dimensions: [players.channel]}
  sql: >
    SELECT channel, sum(amount) FROM orders JOIN players USING (player_id)
    WHERE ordered_at >= $1 AND ordered_at < $2 AND status = 'paid' GROUP BY 1
events by type and platform:
  query: {metrics: [count(events)], dimensions: [events.event, players.platform]}
  sql: >
    SELECT event, platform, count(*) FROM events JOIN players USING (player_id)
    WHERE happened_at >= $1 AND happened_at < $2 GROUP BY 1, 2
daily actives:
  query: {metrics: [dau], grain: day}
  sql: >
    SELECT day, count(*) FROM (
      SELECT DISTINCT logged_in_at::date AS day, player_id FROM logins WHERE logged_in_at >= $1 AND logged_in_at < $2
    ) AS visits GROUP BY 1
actives by country:
  query: {metrics: [active_players], dimensions: [players.country]}
  sql: >
    SELECT country, count(*) FROM players
    WHERE player_id IN (SELECT player_id FROM logins WHERE logged_in_at >= $1 AND logged_in_at < $2) GROUP BY 1
day 7 retention by channel:
  query: {metrics: [retention(7)], dimensions: [players.channel]}
  sql: >
    SELECT channel, count(back.player_id)::numeric / count(*) FROM players
    LEFT JOIN (
      SELECT DISTINCT player_id FROM logins JOIN players USING (player_id)
      WHERE installed_at >= $1 AND installed_at < $2 AND logged_in_at::date = installed_at::date + 7
        AND logged_in_at >= $1 + interval '7 days' AND logged_in_at < $2 + interval '7 days'
    ) AS back USING (player_id)
    WHERE installed_at >= $1 AND installed_at < $2 GROUP BY 1
funnel:
  query: {metrics: [onboarding(1), onboarding(2), onboarding(3), onboarding(4)]}
  sql: >
    WITH installed AS (
      SELECT player_id, installed_at AS at, installed_at + interval '168 hours' AS until FROM players
      WHERE installed_at >= $1 AND installed_at < $2
    ), started AS (
      SELECT player_id, until, min(happened_at) AS at FROM installed JOIN events USING (player_id)
      WHERE event = 'tutorial_start' AND happened_at BETWEEN at AND until
        AND happened_at >= $1 AND happened_at < $2 + interval '7 days' GROUP BY 1, 2
    ), finished AS (
      SELECT player_id, until, min(happened_at) AS at FROM started JOIN events USING (player_id)
      WHERE event = 'tutorial_complete' AND happened_at BETWEEN at AND until
        AND happened_at >= $1 AND happened_at < $2 + interval '7 days' GROUP BY 1, 2
    )
    SELECT (SELECT count(*) FROM installed), (SELECT count(*) FROM started), (SELECT count(*) FROM finished), (
      SELECT count(DISTINCT player_id) FROM finished JOIN orders USING (player_id)
      WHERE status = 'paid' AND ordered_at BETWEEN at AND until
        AND ordered_at >= $1 AND ordered_at < $2 + interval '7 days'
    )

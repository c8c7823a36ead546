-- Adds what happened from generator.state.filled_to up to the setting demo.until.
CREATE TEMPORARY TABLE days ON COMMIT DROP AS
SELECT day, (launch + day)::timestamptz AS midnight, installs_a_day, filled_to,
       current_setting('demo.until')::timestamptz AS until,
       (ARRAY[0.93, 0.92, 0.93, 0.95, 1.02, 1.16, 1.12])[extract(isodow FROM launch + day)]::float8 AS rhythm
FROM generator.state,
     generate_series(filled_to::date - launch, current_setting('demo.until')::timestamptz::date - launch) AS day;
ANALYZE days;

INSERT INTO players
SELECT player_id, installed_at, channel, platform, country,
       CASE WHEN country IN ('China', 'Japan', 'South Korea')
                THEN generator.pick(generator.chance(player_id, 5), '{Asia-1,Asia-2}', '{0.5}')
            WHEN country IN ('Germany', 'United Kingdom') THEN 'Europe-1'
            ELSE generator.pick(generator.chance(player_id, 5), '{America-1,America-2}', '{0.6}') END
FROM days
CROSS JOIN (VALUES (1, 'Organic', 0.34), (2, 'Google Ads', 0.22), (3, 'Facebook', 0.18), (4, 'TikTok', 0.14),
                   (5, 'Apple Search', 0.07), (6, 'Referral', 0.05)) AS channels (number, channel, share)
CROSS JOIN LATERAL generate_series(1, round(
    installs_a_day * share * rhythm * (1 + 0.1 * least(day, 120) / 120.0)
    * (0.93 + 0.14 * generator.chance(day, 100 + number))
    * coalesce((SELECT factor FROM generator.incidents AS i
                WHERE affects = 'installs' AND day BETWEEN first_day AND last_day AND i.channel = channels.channel), 1)
)::integer) AS nth
CROSS JOIN LATERAL (SELECT (day + 1) * 10000000::bigint + number * 1000000 + nth AS player_id) AS ids
CROSS JOIN LATERAL (
    SELECT midnight + generator.time_of_day(generator.chance(player_id, 1)) AS installed_at,
           CASE WHEN channel = 'Apple Search' OR generator.chance(player_id, 2) < 0.42 THEN 'iOS' ELSE 'Android' END
               AS platform,
           generator.pick(generator.chance(player_id, 3),
               '{United States,China,Japan,Germany,Brazil,South Korea,United Kingdom}',
               '{0.32,0.56,0.69,0.78,0.87,0.94}') AS country
) AS traits
WHERE installed_at >= filled_to AND installed_at < until
ORDER BY installed_at;
ANALYZE players;

-- A player stays for a heavy-tailed number of days, and plays on most of them.
CREATE TEMPORARY TABLE visits ON COMMIT DROP AS
SELECT player_id, platform, country, day, age, filled_to, until, visit,
       CASE WHEN age = 0 THEN installed_at ELSE midnight + generator.time_of_day(generator.chance(visit, 11)) END
           AS began,
       '1.' || greatest(0, day - floor(generator.chance(player_id, 7) * least(age, 6))::integer) / 30 || '.0' AS version
FROM players
CROSS JOIN LATERAL (SELECT (player_id / 10000000 - 1)::integer AS born) AS birth
CROSS JOIN LATERAL generate_series(
    greatest(born, (SELECT min(day) FROM days)),
    least((SELECT max(day) FROM days), born + least(2000, floor(power(
        CASE channel WHEN 'Organic' THEN 0.64 WHEN 'Referral' THEN 0.70 WHEN 'TikTok' THEN 0.44 ELSE 0.56 END
        / generator.chance(player_id, 6), 2.2::float8)))::integer)
) AS played (day)
JOIN days USING (day)
CROSS JOIN LATERAL (SELECT day - born AS age, player_id * 10000 + day AS visit) AS ages
WHERE age = 0 OR generator.chance(visit, 10) < 0.72 * rhythm * coalesce((
    SELECT factor FROM generator.incidents AS i
    WHERE affects = 'logins' AND played.day BETWEEN first_day AND last_day AND i.server = players.server), 1);

INSERT INTO logins
SELECT player_id, at, version, 2 + floor(-14 * ln(generator.chance(visit, 20 + nth)))
FROM visits
CROSS JOIN LATERAL (VALUES (0), (1)) AS sessions (nth)
CROSS JOIN LATERAL (
    SELECT began + nth * (date_trunc('day', began) + interval '1 day' - began) * 0.9 * generator.chance(visit, 12) AS at
) AS times
WHERE (nth = 0 OR generator.chance(visit, 13) < 0.3) AND at >= filled_to AND at < until
ORDER BY at;

INSERT INTO orders
SELECT visit, player_id, at, (ARRAY['Starter Pack', 'Gem Pouch', 'Monthly Pass', 'Gem Chest', 'Hero Bundle'])[tier],
       (ARRAY[0.99, 4.99, 9.99, 19.99, 29.99])[tier],
       generator.pick(generator.chance(visit, 32), '{paid,failed,refunded}', '{0.94,0.98}'), version
FROM visits
CROSS JOIN LATERAL (
    SELECT began + make_interval(secs => 300 + floor(1500 * generator.chance(visit, 33))) AS at,
           1 + width_bucket(generator.chance(visit, 31), '{0.24,0.62,0.87,0.97}'::float8[]) AS tier
) AS choice
WHERE generator.chance(player_id, 8)
          < CASE platform WHEN 'iOS' THEN 0.24 ELSE 0.16 END
            * CASE country WHEN 'United States' THEN 1.4 WHEN 'Japan' THEN 1.3 WHEN 'Brazil' THEN 0.4 ELSE 0.85 END
  AND generator.chance(visit, 30) < 0.42 * coalesce((
      SELECT factor FROM generator.incidents AS i
      WHERE affects = 'orders' AND day BETWEEN first_day AND last_day
        AND i.platform = visits.platform AND coalesce(i.country, visits.country) = visits.country), 1)
  AND at >= filled_to AND at < until
ORDER BY at;

-- A step happens only if the visit's one draw is under its share, so each step implies those before it.
INSERT INTO events
SELECT player_id, at, event, 1 + floor(sqrt(age::float8) * (2 + 3 * generator.chance(player_id, 9))), version
FROM visits
JOIN (VALUES ('tutorial_start', true, 40, 0.96, 10), ('tutorial_complete', true, 40, 0.74, 180),
             ('level_start', false, 40, 0.62, 200), ('level_complete', false, 40, 0.44, 280),
             ('shop_open', false, 41, 0.22, 290)) AS steps (event, first_day_only, draw, share, seconds)
  ON (age = 0 OR NOT first_day_only) AND generator.chance(visit, draw) < share
CROSS JOIN LATERAL (SELECT began + make_interval(secs => seconds) AS at) AS times
WHERE at >= filled_to AND at < until
ORDER BY at;

UPDATE generator.state SET filled_to = current_setting('demo.until')::timestamptz;

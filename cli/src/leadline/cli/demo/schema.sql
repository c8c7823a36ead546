CREATE TABLE players (
    player_id bigint PRIMARY KEY,
    installed_at timestamptz NOT NULL,
    channel text NOT NULL,
    platform text NOT NULL,
    country text NOT NULL,
    server text NOT NULL
);

CREATE TABLE logins (
    player_id bigint NOT NULL,
    logged_in_at timestamptz NOT NULL,
    version text NOT NULL,
    minutes integer NOT NULL
);

CREATE TABLE orders (
    order_id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    ordered_at timestamptz NOT NULL,
    product text NOT NULL,
    amount numeric(10, 2) NOT NULL,
    status text NOT NULL,
    version text NOT NULL
);

CREATE TABLE events (
    player_id bigint NOT NULL,
    happened_at timestamptz NOT NULL,
    event text NOT NULL,
    level integer NOT NULL,
    version text NOT NULL
);

CREATE INDEX ON players (installed_at);
CREATE INDEX ON logins (logged_in_at);
CREATE INDEX ON orders (ordered_at);
CREATE INDEX ON events (happened_at);

CREATE SCHEMA generator;

CREATE TABLE generator.state (launch date NOT NULL, installs_a_day integer NOT NULL, filled_to timestamptz NOT NULL);

-- `factor` multiplies installs, logins or orders of the matching players on those days since launch.
CREATE TABLE generator.incidents (
    name text, affects text, first_day integer, last_day integer, factor float8,
    channel text, platform text, country text, server text
);
INSERT INTO generator.incidents VALUES
    ('A paid campaign on TikTok',       'installs',  74,  78, 4.00, 'TikTok', NULL,      NULL,            NULL),
    ('An outage of one server',         'logins',    96,  96, 0.20, NULL,     NULL,      NULL,            'Asia-2'),
    ('Android payments fail',           'orders',   109, 110, 0.10, NULL,     'Android', NULL,            NULL),
    ('iOS payments fail in one country','orders',   118, 118, 0.05, NULL,     'iOS',     'United States', NULL);

-- Every random choice is a hash of what it is about, so any stretch of time can be generated alone.
CREATE FUNCTION generator.chance(subject bigint, aspect bigint) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ((hashint8extended(subject, aspect) & 4294967295) + 0.5::float8) / 4294967296;

CREATE FUNCTION generator.pick(chance float8, choices text[], thresholds float8[]) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN choices[width_bucket(chance, thresholds) + 1];

-- Quiet at night, and busiest in the evening.
CREATE FUNCTION generator.time_of_day(chance float8) RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN make_interval(secs => floor(82800 * power(chance, 0.62::float8)));

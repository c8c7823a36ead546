-- Daily token quotas
-- depends: 0001_identity

-- migrate: apply
CREATE TABLE token_quotas (
    user_id text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    daily_tokens bigint
);

CREATE TABLE token_usage (
    user_id text,
    day date,
    tokens bigint NOT NULL,
    PRIMARY KEY (user_id, day)
);

CREATE TABLE token_reservations (
    id uuid PRIMARY KEY,
    user_id text NOT NULL,
    day date NOT NULL,
    tokens bigint NOT NULL
);

-- migrate: rollback

-- Conversations, their turns, and each turn's numbered events
-- depends:

-- migrate: apply
CREATE TABLE conversations (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id text NOT NULL,
    session_id text NOT NULL,
    project_id text NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (user_id, session_id)
);

CREATE TABLE turns (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    conversation_id bigint NOT NULL REFERENCES conversations ON DELETE CASCADE,
    request jsonb NOT NULL,
    trace jsonb NOT NULL,
    checkpoint bytea,
    last_seq integer NOT NULL DEFAULT 0,
    epoch integer NOT NULL DEFAULT 0,
    lease_until timestamptz NOT NULL DEFAULT '-infinity',
    nudged_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);
CREATE INDEX ON turns (conversation_id, position);
CREATE INDEX ON turns (conversation_id, position) WHERE finished_at IS NULL;

CREATE TABLE events (
    turn_id uuid REFERENCES turns ON DELETE CASCADE,
    seq integer,
    event bytea NOT NULL,
    PRIMARY KEY (turn_id, seq)
);

-- migrate: rollback

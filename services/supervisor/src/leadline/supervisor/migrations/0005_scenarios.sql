-- The scenario of each conversation, and the log of runs
-- depends: 0004_feedback

-- migrate: apply
ALTER TABLE conversations ADD scenario_id text NOT NULL DEFAULT 'analytics';
-- As it was when the turn began, until the turn ends. Null for the analyst that comes with Leadline.
ALTER TABLE turns ADD scenario bytea;

-- A run outlives its conversation.
CREATE TABLE runs (
    turn_id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    user_id text NOT NULL,
    scenario_id text NOT NULL,
    status text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    record bytea NOT NULL
);
CREATE INDEX ON runs (user_id, position);
CREATE INDEX ON runs (scenario_id, position);

-- migrate: rollback

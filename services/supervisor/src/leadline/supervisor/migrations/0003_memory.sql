-- Users' facts, conversations' summaries, turns' vectors, and the last hour's use of context
-- depends: 0002_conversations

-- migrate: apply
CREATE TABLE memories (
    user_id text PRIMARY KEY,
    -- New with every change, so that a cached copy can be told from the truth.
    version uuid NOT NULL,
    facts jsonb NOT NULL DEFAULT '[]'
);

ALTER TABLE conversations
    -- These two are positions of turns.
    ADD cleared_through bigint NOT NULL DEFAULT 0,
    ADD summarised_through bigint NOT NULL DEFAULT 0,
    ADD summary text NOT NULL DEFAULT '',
    ADD tidy_at timestamptz;
CREATE INDEX ON conversations (tidy_at) WHERE tidy_at IS NOT NULL;

CREATE TABLE turn_vectors (
    turn_id uuid PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    embedder text NOT NULL,
    vector bytea NOT NULL
);

CREATE TABLE context_use (
    at timestamptz NOT NULL DEFAULT now(),
    is_compaction boolean NOT NULL,
    -- Into and out of a model call, or before and after a compaction.
    tokens_in bigint NOT NULL,
    tokens_out bigint NOT NULL
);
CREATE INDEX ON context_use (at);

-- migrate: rollback

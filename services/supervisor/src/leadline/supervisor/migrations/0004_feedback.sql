-- Users' feedback on their turns
-- depends: 0002_conversations

-- migrate: apply
-- The bare vote outlives its conversation.
CREATE TABLE feedback (
    turn_id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    user_id text NOT NULL,
    useful boolean NOT NULL,
    trace_id text NOT NULL,
    asked_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON feedback (project_id, position);

-- Its words go with the conversation. The question and the answer are here only if their user shared them.
CREATE TABLE feedback_words (
    turn_id uuid PRIMARY KEY REFERENCES feedback ON DELETE CASCADE REFERENCES turns ON DELETE CASCADE,
    comment text NOT NULL,
    question text,
    answer text
);

-- migrate: rollback

-- Titles, the states of turns, confirmations, attachments, and results by their numbers
-- depends: 0001_supervisor

-- migrate: apply
ALTER TABLE conversations ADD title text NOT NULL DEFAULT '';
UPDATE conversations SET title = coalesce(
    (SELECT left(request ->> 'message', 100) FROM turns WHERE conversation_id = conversations.id ORDER BY position LIMIT 1),
    '');
CREATE INDEX ON conversations (user_id, project_id, updated_at);

ALTER TABLE turns
    ADD state text NOT NULL DEFAULT 'init',
    -- The caller's own language model, until the turn ends.
    ADD sealed_model bytea,
    ADD attachment_names text[] NOT NULL DEFAULT '{}',
    -- The call that it is for, with its exact arguments, is in the checkpoint.
    ADD confirmation_id uuid,
    ADD confirm_by timestamptz,
    ADD decision text CHECK (decision IN ('approve', 'reject')),
    ADD decided_after integer;
UPDATE turns SET state = 'done' WHERE finished_at IS NOT NULL;

CREATE TABLE attachments (
    turn_id uuid REFERENCES turns ON DELETE CASCADE,
    name text,
    is_table boolean NOT NULL,
    options jsonb NOT NULL,
    -- A table's bytes, or a document's text in UTF-8.
    content bytea NOT NULL,
    PRIMARY KEY (turn_id, name)
);

CREATE TABLE results (
    conversation_id bigint REFERENCES conversations ON DELETE CASCADE,
    number integer,
    turn_id uuid NOT NULL,
    seq integer NOT NULL,
    PRIMARY KEY (conversation_id, number)
);

-- migrate: rollback

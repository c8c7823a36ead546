-- The batches of appended rows, so that a repeat of one is known for one
-- depends: 0002_deletions

-- migrate: apply
CREATE TABLE batches (
    table_name text,
    id text,
    digest bytea NOT NULL,
    load_id integer NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (table_name, id)
);
CREATE INDEX ON batches (at);

-- migrate: rollback

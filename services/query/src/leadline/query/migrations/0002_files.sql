-- A project may have files besides, or instead of, a database; and its model outlives changes to their schemas
-- depends: 0001_query

-- migrate: apply
-- Committed before the database is made, so that none is ever without its row.
CREATE TABLE file_stores (
    project_id text PRIMARY KEY,
    name text NOT NULL UNIQUE,
    -- Its tables may have changed since the model was last drafted. A sweep finishes what a crash left undone.
    unsettled_by text
);

ALTER TABLE sources
    ALTER sealed_dsn DROP NOT NULL,
    ADD files_name text,
    -- The drafts that the model came from, by which its edits are told from what the data gave.
    ADD drafts bytea NOT NULL DEFAULT '{}',
    -- What the data no longer fits, and the model without that.
    ADD broken jsonb NOT NULL DEFAULT '[]',
    ADD working_yaml text;

ALTER TABLE models ADD reason text NOT NULL DEFAULT '';

-- migrate: rollback

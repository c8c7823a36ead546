-- The call that deleted each table, so that a repeat of it is known for one
-- depends: 0001_history

-- migrate: apply
CREATE TABLE deletions (
    call_id uuid PRIMARY KEY,
    table_name text NOT NULL
);

-- migrate: rollback

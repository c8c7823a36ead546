-- Tags on records
-- depends: 0001_runtime

-- migrate: apply
ALTER TABLE records ADD tags text[] NOT NULL DEFAULT '{}';

-- migrate: rollback

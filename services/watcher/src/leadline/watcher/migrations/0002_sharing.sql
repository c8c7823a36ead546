-- Grants and tags on rules
-- depends: 0001_watcher

-- migrate: apply
ALTER TABLE rules ADD grants jsonb NOT NULL DEFAULT '{}', ADD tags text[] NOT NULL DEFAULT '{}';

-- migrate: rollback

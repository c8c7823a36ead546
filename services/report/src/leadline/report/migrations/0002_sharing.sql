-- Grants and tags on reports and subscriptions
-- depends: 0001_reports

-- migrate: apply
ALTER TABLE reports ADD grants jsonb NOT NULL DEFAULT '{}', ADD tags text[] NOT NULL DEFAULT '{}';
ALTER TABLE subscriptions ADD grants jsonb NOT NULL DEFAULT '{}', ADD tags text[] NOT NULL DEFAULT '{}';

-- migrate: rollback

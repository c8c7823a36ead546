-- The projects that have had their starter dashboard
-- depends:

-- migrate: apply
CREATE TABLE starters (project_id text PRIMARY KEY);

-- migrate: rollback

-- The scope of the credential that started a turn
-- depends: 0005_scenarios

-- migrate: apply
ALTER TABLE turns ADD scope jsonb;

-- migrate: rollback

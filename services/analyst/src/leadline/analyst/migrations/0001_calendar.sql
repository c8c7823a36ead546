-- The project's calendar
-- depends:

-- migrate: apply
CREATE TABLE calendar (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    project_id text NOT NULL,
    title text NOT NULL,
    kind text NOT NULL,
    start date NOT NULL,
    "end" date NOT NULL
);

CREATE INDEX ON calendar (project_id, start);

-- migrate: rollback

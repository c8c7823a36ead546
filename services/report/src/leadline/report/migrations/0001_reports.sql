-- Reports, their steps' outcomes, subscriptions, and each project's business rules
-- depends:

-- migrate: apply
CREATE TABLE reports (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    source text NOT NULL,
    source_id uuid,
    job jsonb NOT NULL,
    is_shared boolean NOT NULL,
    status text NOT NULL DEFAULT 'queued',
    title text NOT NULL,
    period jsonb,
    summary jsonb NOT NULL DEFAULT '[]',
    steps jsonb NOT NULL DEFAULT '[]',
    error jsonb,
    planned jsonb,
    frame jsonb,
    views jsonb NOT NULL DEFAULT '{}',
    content bytea,
    html bytea,
    epoch integer NOT NULL DEFAULT 0,
    interruptions integer NOT NULL DEFAULT -1,
    lease_until timestamptz NOT NULL DEFAULT '-infinity',
    nudged_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    is_settled boolean NOT NULL DEFAULT false
);
CREATE INDEX ON reports (project_id, position);
CREATE INDEX ON reports (owner_id) WHERE NOT is_settled;

CREATE TABLE outcomes (
    report_id uuid REFERENCES reports ON DELETE CASCADE,
    step_id text,
    outcome bytea NOT NULL,
    PRIMARY KEY (report_id, step_id)
);

CREATE TABLE subscriptions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    body jsonb NOT NULL,
    next_run_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON subscriptions (project_id, position);
CREATE INDEX ON subscriptions (next_run_at);

CREATE TABLE rules (
    project_id text PRIMARY KEY,
    markdown text,
    version integer NOT NULL DEFAULT 1
);

-- migrate: rollback

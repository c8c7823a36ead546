-- Rules, their incidents, silences, and what is still to be handed to other services
-- depends:

-- migrate: apply
CREATE TABLE rules (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    version integer NOT NULL DEFAULT 1,
    rule jsonb NOT NULL,
    language text NOT NULL,
    title text NOT NULL,
    understood text NOT NULL,
    enabled boolean NOT NULL,
    state text NOT NULL DEFAULT 'new',
    detail text NOT NULL DEFAULT '',
    progress jsonb NOT NULL DEFAULT '{}',
    failing_since timestamptz,
    owner_was_told boolean NOT NULL DEFAULT false,
    checked_at timestamptz,
    due_at timestamptz NOT NULL DEFAULT now(),
    leased_until timestamptz,
    -- Each claim and each edit raises it, and a check commits only with the one that it claimed.
    epoch bigint NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON rules (project_id, position);
CREATE INDEX ON rules (greatest(due_at, leased_until)) WHERE enabled;

CREATE TABLE incidents (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    rule_id uuid NOT NULL REFERENCES rules ON DELETE CASCADE,
    state jsonb NOT NULL,
    is_open boolean NOT NULL,
    -- Whether checks still read it: while it is open, owes a message, or may be reopened.
    is_live boolean NOT NULL,
    acknowledged_by text,
    acknowledged_at timestamptz,
    note text NOT NULL DEFAULT '',
    failures jsonb NOT NULL DEFAULT '[]',
    report_id uuid,
    report_status text,
    report_url text,
    report_summary jsonb NOT NULL DEFAULT '[]'
);
CREATE INDEX ON incidents (rule_id, position);
CREATE INDEX ON incidents (rule_id) WHERE is_live;
CREATE UNIQUE INDEX ON incidents (rule_id, (state->>'kind'), md5(state->'first'->>'of')) WHERE is_open;

CREATE TABLE silences (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    rule_id uuid REFERENCES rules ON DELETE CASCADE,
    version integer NOT NULL DEFAULT 1,
    silence jsonb NOT NULL
);
CREATE INDEX ON silences (project_id);
CREATE INDEX ON silences (rule_id);

CREATE TABLE errands (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    rule_id uuid NOT NULL REFERENCES rules ON DELETE CASCADE,
    is_a_message boolean NOT NULL,
    errand jsonb NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON errands (due_at);
CREATE INDEX ON errands (rule_id, position);

-- migrate: rollback

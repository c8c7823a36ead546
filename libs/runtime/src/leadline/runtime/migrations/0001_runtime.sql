-- The tables that every service has in its own schema
-- depends:

-- migrate: apply
CREATE TABLE outbox (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    subject text NOT NULL,
    payload bytea NOT NULL
);

CREATE TABLE receipts (
    call_id uuid PRIMARY KEY,
    fingerprint bytea NOT NULL,
    sealed_reply bytea,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON receipts (created_at);

CREATE TABLE records (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    kind text NOT NULL,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    version integer NOT NULL DEFAULT 1,
    body jsonb NOT NULL,
    grants jsonb NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON records (kind, project_id, position);

-- migrate: rollback

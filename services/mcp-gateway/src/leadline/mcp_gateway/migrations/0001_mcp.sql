-- AI clients' calls that wait for a confirmation; outside MCP servers, and the calls sent to them
-- depends:

-- migrate: apply
CREATE TABLE confirmations (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    user_id text NOT NULL,
    operation text NOT NULL,
    fingerprint bytea NOT NULL,
    sealed_request bytea NOT NULL,
    summary text NOT NULL,
    diff text NOT NULL,
    status text NOT NULL DEFAULT 'waiting' CHECK (status IN ('waiting', 'approved', 'rejected')),
    sealed_reply bytea,
    error jsonb,
    expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX ON confirmations (user_id, operation, fingerprint) WHERE status = 'waiting';

CREATE SEQUENCE connection_versions;

CREATE TABLE connections (
    name text PRIMARY KEY,
    -- New whenever replicas must connect again, and never the same for a name that is deleted and used again.
    version bigint NOT NULL DEFAULT nextval('connection_versions'),
    transport text NOT NULL CHECK (transport IN ('http', 'sse', 'stdio')),
    sealed_target bytea NOT NULL,
    role text NOT NULL,
    projects text[] NOT NULL,
    timeout double precision NOT NULL,
    enabled boolean NOT NULL,
    status text NOT NULL DEFAULT 'connecting' CHECK (status IN ('connecting', 'connected', 'failed')),
    error text,
    -- Not jsonb, which would put each schema's properties in another order.
    tools text NOT NULL DEFAULT '[]',
    tools_hash text,
    synced_at timestamptz,
    -- From a tool's name to 'off', or to the schema hash under which it is trusted.
    uses jsonb NOT NULL DEFAULT '{}'
);

CREATE TABLE outside_calls (
    id uuid PRIMARY KEY,
    fingerprint bytea NOT NULL,
    sealed_reply bytea,
    sent_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON outside_calls (sent_at);

-- migrate: rollback

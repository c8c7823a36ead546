-- Projects, users, credentials, the model endpoint and the audit log
-- depends:

-- migrate: apply
CREATE TABLE projects (
    project_id text PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL
);

CREATE TABLE users (
    user_id text PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    is_admin boolean NOT NULL DEFAULT false,
    attributes jsonb NOT NULL DEFAULT '{}'
);

CREATE TABLE members (
    user_id text REFERENCES users ON DELETE CASCADE,
    project_id text REFERENCES projects ON DELETE CASCADE,
    role text NOT NULL CHECK (role IN ('viewer', 'analyst', 'admin')),
    PRIMARY KEY (user_id, project_id)
);

CREATE TABLE credentials (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    hash bytea NOT NULL UNIQUE,
    kind text NOT NULL CHECK (kind IN ('admin_key', 'key', 'link', 'session')),
    user_id text NOT NULL REFERENCES users ON DELETE CASCADE,
    name text NOT NULL,
    hint text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);
CREATE INDEX ON credentials (user_id);

CREATE TABLE model_endpoints (
    agent text PRIMARY KEY,
    sealed_endpoint bytea NOT NULL
);

CREATE TABLE audit (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id uuid NOT NULL UNIQUE,
    at timestamptz NOT NULL,
    user_id text NOT NULL,
    operation text NOT NULL,
    project_id text,
    input text NOT NULL,
    outcome text NOT NULL,
    duration_ms double precision NOT NULL,
    trace_id text NOT NULL
);

-- migrate: rollback

-- Collections, whole documents with their chunks, and files on their way in
-- depends:

-- migrate: apply
CREATE TABLE collections (
    name text PRIMARY KEY,
    -- New with every change, so that a replica sees that its index is behind.
    version uuid NOT NULL DEFAULT gen_random_uuid()
);

CREATE TABLE documents (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    scenario_id text NOT NULL REFERENCES collections,
    owner_id text NOT NULL,
    project_id text,
    everyone boolean NOT NULL,
    -- The ingestion that its chunks come from.
    revision uuid NOT NULL UNIQUE,
    name text NOT NULL,
    digest text NOT NULL,
    size integer NOT NULL,
    pages integer,
    chunks integer NOT NULL,
    notes text[] NOT NULL,
    -- What made the vectors of all its chunks, and when a replica may next try another model.
    embedding_model text,
    embed_after timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON documents (scenario_id, position);

CREATE TABLE texts (
    revision uuid PRIMARY KEY REFERENCES documents (revision) ON DELETE CASCADE,
    -- Pages are parted by form feeds.
    text text NOT NULL
);

CREATE TABLE chunks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    revision uuid NOT NULL REFERENCES documents (revision) ON DELETE CASCADE,
    number integer NOT NULL,
    page integer,
    heading text NOT NULL,
    content text NOT NULL,
    terms text NOT NULL,
    -- Little-endian float32, of length one.
    vector bytea,
    UNIQUE (revision, number)
) WITH (toast_tuple_target = 8160);

CREATE TABLE ingestions (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    document_id uuid NOT NULL,
    is_replacement boolean NOT NULL,
    scenario_id text NOT NULL,
    user_id text NOT NULL,
    project_id text,
    everyone boolean NOT NULL,
    language text NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    -- Null once it is done or has failed.
    file bytea,
    stage text NOT NULL DEFAULT 'queued',
    progress float8 NOT NULL DEFAULT 0,
    error jsonb,
    epoch integer NOT NULL DEFAULT 0,
    lease_until timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON ingestions (position) WHERE file IS NOT NULL;
CREATE INDEX ON ingestions (user_id, scenario_id, position);

-- migrate: rollback
DROP TABLE ingestions, chunks, texts, documents, collections;

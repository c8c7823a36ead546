-- Sources, and every version of their semantic models
-- depends:

-- migrate: apply
CREATE TABLE sources (
    project_id text PRIMARY KEY,
    sealed_dsn bytea NOT NULL,
    label text NOT NULL,
    model_version integer NOT NULL,
    -- What was read from the database for the current model. It can be read again.
    facts bytea NOT NULL,
    revision uuid NOT NULL DEFAULT gen_random_uuid()
);

CREATE TABLE models (
    project_id text NOT NULL,
    version integer NOT NULL,
    yaml text NOT NULL,
    edited boolean NOT NULL,
    author_id text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (project_id, version)
);

-- migrate: rollback

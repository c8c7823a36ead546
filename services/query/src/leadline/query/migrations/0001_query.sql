-- Sources, every version of their semantic models, and what users have taught the parser and the model
-- depends:

-- migrate: apply
CREATE TABLE sources (
    project_id text PRIMARY KEY,
    sealed_dsn bytea NOT NULL,
    label text NOT NULL,
    model_version integer NOT NULL,
    -- What was read from the database for the current model. It can be read again.
    facts bytea NOT NULL,
    revision uuid NOT NULL DEFAULT gen_random_uuid(),
    data_revision uuid NOT NULL DEFAULT gen_random_uuid()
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

CREATE TABLE choices (
    project_id text,
    user_id text,
    doubt_hash bytea,
    choice text NOT NULL,
    PRIMARY KEY (project_id, user_id, doubt_hash)
);

CREATE TABLE confirmed_answers (
    project_id text,
    policy_key text,
    question_hash bytea,
    question text NOT NULL,
    answer text NOT NULL,
    user_id text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (project_id, policy_key, question_hash)
);

-- migrate: rollback

-- Channels, deliveries and notices
-- depends:

-- migrate: apply
CREATE TABLE channels (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    owner_id text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    host text,
    sealed_url bytea,
    sealed_token bytea,
    sealed_secret bytea,
    recipients text[] NOT NULL,
    sender text,
    shared boolean NOT NULL,
    notices boolean NOT NULL,
    -- Those besides the owner who have chosen it for their data
    guests text[] NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON channels (project_id, position);

CREATE TABLE deliveries (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL,
    sender_id text NOT NULL,
    message_id uuid NOT NULL,
    kind text NOT NULL,
    about uuid,
    title text NOT NULL,
    -- No foreign key: the log outlives a channel, and a notice mailed to its user has none
    channel_id uuid NOT NULL,
    channel_name text NOT NULL,
    -- The message, for as long as it may be sent again
    body bytea,
    status text NOT NULL DEFAULT 'pending',
    -- Counts claims, and so is also the lease's epoch
    attempts integer NOT NULL DEFAULT 0,
    attempts_before_retry integer NOT NULL DEFAULT 0,
    -- The recipients who have it already
    reached text[] NOT NULL DEFAULT '{}',
    error text,
    next_attempt_at timestamptz DEFAULT now(),
    -- Until then the channel gets nothing else: a replica is sending this, or was told to wait
    held_until timestamptz NOT NULL DEFAULT '-infinity',
    created_at timestamptz NOT NULL DEFAULT now(),
    sent_at timestamptz,
    UNIQUE (project_id, channel_id, message_id)
);
CREATE INDEX ON deliveries (project_id, position);
CREATE INDEX ON deliveries (about);
CREATE INDEX ON deliveries (created_at);
CREATE INDEX ON deliveries (channel_id, about, position) WHERE status = 'pending';

CREATE TABLE notices (
    id uuid NOT NULL,
    position bigint GENERATED ALWAYS AS IDENTITY,
    user_id text NOT NULL,
    project_id text NOT NULL,
    about uuid,
    title text NOT NULL,
    lines text[] NOT NULL,
    link text,
    created_at timestamptz NOT NULL DEFAULT now(),
    read_at timestamptz,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX ON notices (user_id, position);

-- migrate: rollback

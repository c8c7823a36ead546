-- Outside clients, and what their events have started
-- depends:

-- migrate: apply
CREATE TABLE clients (
    name text PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    key_id uuid NOT NULL,
    user_id text NOT NULL,
    scope jsonb,
    receives text[] NOT NULL,
    -- The one replica that takes in its events, so that they are handled in order.
    keeper uuid,
    kept_until timestamptz NOT NULL DEFAULT '-infinity'
);

CREATE TABLE requests (
    client text REFERENCES clients ON DELETE CASCADE,
    identity text,
    event_id text NOT NULL,
    fingerprint bytea NOT NULL,
    idempotency_key text NOT NULL,
    -- Also the id of the turn or the report that the call makes.
    call_id uuid NOT NULL,
    is_done boolean NOT NULL DEFAULT false,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (client, identity)
);
CREATE INDEX ON requests (call_id);
CREATE INDEX ON requests (at);

-- migrate: rollback

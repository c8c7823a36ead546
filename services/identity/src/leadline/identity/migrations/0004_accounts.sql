-- Passwords, invitations, scopes, deactivation, revoked JWTs, and the audit log's filters
-- depends: 0003_teams

-- migrate: apply
ALTER TABLE users
    ADD is_active boolean NOT NULL DEFAULT true,
    ADD is_invited boolean NOT NULL DEFAULT false,
    ADD password_hash text,
    ADD signed_in_at timestamptz,
    ADD jwts_revoked_at timestamptz,
    ADD version integer NOT NULL DEFAULT 1;

CREATE INDEX ON users (position);

ALTER TABLE credentials
    ADD scope jsonb,
    ADD used_at timestamptz,
    DROP CONSTRAINT credentials_kind_check,
    ADD CHECK (kind IN ('admin_key', 'key', 'link', 'invitation', 'session'));

CREATE TABLE revoked_jwts (
    hash bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

-- Of a name or an address, whether or not a user has it.
CREATE TABLE password_attempts (
    subject text PRIMARY KEY,
    attempts integer NOT NULL,
    expires_at timestamptz NOT NULL
);

CREATE INDEX ON audit (user_id, position);
CREATE INDEX ON audit (project_id, position);
CREATE INDEX ON audit (operation, position);
CREATE INDEX ON audit (at);

-- migrate: rollback

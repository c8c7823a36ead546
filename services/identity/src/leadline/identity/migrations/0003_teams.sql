-- Collaboration groups and project spaces
-- depends: 0002_quotas

-- migrate: apply
CREATE TYPE team_right AS ENUM ('viewer', 'editor', 'owner');

CREATE TABLE teams (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    position bigint GENERATED ALWAYS AS IDENTITY,
    project_id text NOT NULL REFERENCES projects ON DELETE CASCADE,
    kind text NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    version integer NOT NULL DEFAULT 1,
    UNIQUE (project_id, kind, name)
);

CREATE TABLE team_users (
    team_id uuid REFERENCES teams ON DELETE CASCADE,
    user_id text REFERENCES users ON DELETE CASCADE,
    held team_right NOT NULL,
    PRIMARY KEY (user_id, team_id)
);
CREATE INDEX ON team_users (team_id);

-- The groups that are members of a space.
CREATE TABLE team_groups (
    team_id uuid REFERENCES teams ON DELETE CASCADE,
    group_id uuid REFERENCES teams ON DELETE CASCADE,
    held team_right NOT NULL,
    PRIMARY KEY (group_id, team_id)
);
CREATE INDEX ON team_groups (team_id);

CREATE VIEW team_rights AS
SELECT user_id, team_id, max(held) AS held FROM (
    SELECT user_id, team_id, held FROM team_users
    UNION ALL
    SELECT user_id, spaces.team_id, spaces.held FROM team_users JOIN team_groups AS spaces ON group_id = team_users.team_id
) AS each GROUP BY 1, 2;

-- migrate: rollback

-- In each project's database of files: its loads, beside the rows that they replaced
-- depends:

-- migrate: apply
CREATE SCHEMA leadline_files;

CREATE TABLE loads (
    load_id integer PRIMARY KEY,
    call_id uuid NOT NULL,
    table_name text NOT NULL,
    -- The values that its rows have in the column "#load": one for each file or sheet.
    parts int4range NOT NULL,
    digests text[] NOT NULL,
    conventions jsonb NOT NULL,
    record jsonb NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    undone_at timestamptz
);

-- migrate: rollback

-- Filled only in the sample school: the accounts that sign in with one click.
CREATE TABLE sample_cast (
    user_id BIGINT PRIMARY KEY REFERENCES users (id),
    role TEXT NOT NULL
);

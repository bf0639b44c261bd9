CREATE TABLE rubric_columns (
    column_id BIGINT PRIMARY KEY REFERENCES gradebook_columns (id),
    rubric_id BIGINT NOT NULL,
    version INTEGER NOT NULL,
    feeds TEXT NOT NULL,
    norm_share DOUBLE PRECISION NOT NULL,
    skip_missing BOOLEAN NOT NULL,
    FOREIGN KEY (rubric_id, version) REFERENCES rubric_versions (rubric_id, version)
);
CREATE INDEX rubric_columns_rubric ON rubric_columns (rubric_id);

CREATE TABLE rubric_picks (
    column_id BIGINT NOT NULL REFERENCES rubric_columns (column_id),
    student_id BIGINT NOT NULL REFERENCES users (id),
    picks TEXT NOT NULL,
    PRIMARY KEY (column_id, student_id)
);
CREATE INDEX rubric_picks_student ON rubric_picks (student_id);

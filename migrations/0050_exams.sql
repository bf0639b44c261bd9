ALTER TABLE items ADD COLUMN exam_only BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX items_exam_only ON items (bank_id) WHERE exam_only;

-- While a test is holding, practice does not ask its held items.
ALTER TABLE tests ADD COLUMN holding BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tests_holding ON tests (bank_id) WHERE holding;
CREATE TABLE held_items (
    test_id BIGINT NOT NULL REFERENCES tests (id),
    item_id BIGINT NOT NULL REFERENCES items (id),
    PRIMARY KEY (test_id, item_id)
);

ALTER TABLE assignments ADD COLUMN opens_at TIMESTAMPTZ;
ALTER TABLE assignments ADD COLUMN closes_at TIMESTAMPTZ;
ALTER TABLE assignments ADD COLUMN paused BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE assignments ADD COLUMN scores_released BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE assignments ADD COLUMN keys_released BOOLEAN NOT NULL DEFAULT FALSE;

-- One student's own dates and extra minutes in one assignment.
CREATE TABLE arrangements (
    assignment_id BIGINT NOT NULL REFERENCES assignments (id),
    student_id BIGINT NOT NULL REFERENCES users (id),
    opens_at TIMESTAMPTZ,
    closes_at TIMESTAMPTZ,
    extra_minutes INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, student_id)
);

-- Extra time that a student has in every test.
CREATE TABLE allowances (
    student_id BIGINT PRIMARY KEY REFERENCES users (id),
    extra_percent INTEGER NOT NULL
);

ALTER TABLE attempts ADD COLUMN form TEXT NOT NULL DEFAULT '[]';
ALTER TABLE attempts ADD COLUMN time_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN added_milliseconds BIGINT NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN deadline TIMESTAMPTZ;
ALTER TABLE attempts ADD COLUMN paused_at TIMESTAMPTZ;
ALTER TABLE attempts ADD COLUMN seen_at TIMESTAMPTZ;
ALTER TABLE attempts ADD COLUMN ended_by TEXT NOT NULL DEFAULT '';
CREATE INDEX attempts_due ON attempts (deadline) WHERE finished_at IS NULL AND deadline IS NOT NULL;

ALTER TABLE responses ADD COLUMN points DOUBLE PRECISION NOT NULL DEFAULT 0;

-- Every answer sent to a fixed form, and every late answer, in the order shown.
CREATE TABLE saved_answers (
    attempt_id BIGINT NOT NULL REFERENCES attempts (id),
    position INTEGER NOT NULL,
    sequence BIGINT NOT NULL,
    answer TEXT NOT NULL,
    flagged BOOLEAN NOT NULL,
    standing TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (attempt_id, position, sequence)
);
CREATE UNIQUE INDEX saved_answers_current ON saved_answers (attempt_id, position) WHERE standing = 'current';
CREATE INDEX saved_answers_late ON saved_answers (attempt_id) WHERE standing = 'late';

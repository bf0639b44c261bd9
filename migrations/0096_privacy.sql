CREATE INDEX audit_entries_action ON audit_entries (action, id);

-- Erasing a student looks in these.
CREATE INDEX corrected_scores_response ON corrected_scores (attempt_id, position);
CREATE INDEX media_student ON media (student_id) WHERE student_id IS NOT NULL;

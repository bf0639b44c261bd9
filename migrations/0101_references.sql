CREATE INDEX tests_bank ON tests (bank_id);

-- Deleting an account looks for it in each column that refers to users.
CREATE INDEX items_author ON items (author_id, bank_id);
CREATE INDEX items_editor ON items (editor_id);
CREATE INDEX item_versions_author ON item_versions (author_id);
CREATE INDEX item_comments_author ON item_comments (author_id);
CREATE INDEX item_imports_actor ON item_imports (actor_id);
CREATE INDEX sheet_imports_actor ON sheet_imports (actor_id);
CREATE INDEX gradebook_changes_actor ON gradebook_changes (actor_id);
CREATE INDEX response_marks_marker ON response_marks (marker_id);
CREATE INDEX corrections_teacher ON corrections (teacher_id);
CREATE INDEX arrangements_student ON arrangements (student_id);
CREATE INDEX corpora_owner ON corpora (owner_id);

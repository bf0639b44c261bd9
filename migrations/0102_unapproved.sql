-- SQLite has this one already, for its search.
CREATE INDEX IF NOT EXISTS items_unapproved ON items (bank_id, status) WHERE status <> 'approved';

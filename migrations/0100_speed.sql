-- A link carries what the counts of a curriculum need of its item, so that they
-- come from one index. Links are written anew with each version of the item.
ALTER TABLE item_concepts ADD COLUMN difficulty INTEGER NOT NULL DEFAULT 3;
ALTER TABLE item_concepts ADD COLUMN guess DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE item_concepts ADD COLUMN slip DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE item_concepts ADD COLUMN one_of_several BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE item_concepts SET guess = c, slip = s,
    difficulty = CASE WHEN b < -1.5 THEN 1 WHEN b < -0.5 THEN 2 WHEN b <= 0.5 THEN 3 WHEN b <= 1.5 THEN 4 ELSE 5 END,
    one_of_several = (SELECT COUNT(*) FROM item_concepts other WHERE other.item_id = items.id) > 1
    FROM items WHERE items.id = item_id;
CREATE INDEX item_concepts_counts ON item_concepts (concept_id, difficulty, item_id, guess, slip);
CREATE INDEX item_concepts_several ON item_concepts (concept_id, item_id) WHERE one_of_several;

CREATE INDEX items_fingerprint ON items (fingerprint, bank_id);
CREATE INDEX audit_entries_time ON audit_entries (created_at, id);

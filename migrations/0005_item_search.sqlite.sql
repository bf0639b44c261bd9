-- search_key is words that Go has already folded. The words with § name the bank and the type.
CREATE VIRTUAL TABLE item_search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii', detail = none, prefix = '1 2 3');

CREATE TRIGGER item_search_insert AFTER INSERT ON items BEGIN
    INSERT INTO item_search (rowid, words) VALUES (new.id, '§' || new.bank_id || ' §' || replace(new.type, '_', '') || ' ' || new.search_key);
END;

CREATE TRIGGER item_search_update AFTER UPDATE OF search_key ON items BEGIN
    UPDATE item_search SET words = '§' || new.bank_id || ' §' || replace(new.type, '_', '') || ' ' || new.search_key WHERE rowid = new.id;
END;

CREATE INDEX items_unapproved ON items (bank_id, status) WHERE status <> 'approved';

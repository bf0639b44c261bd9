-- search_key is words that Go has already folded, so no locale or extension is involved.
ALTER TABLE items ADD COLUMN words TSVECTOR GENERATED ALWAYS AS (array_to_tsvector(string_to_array(search_key, ' '))) STORED;
CREATE INDEX items_words ON items USING GIN (words);

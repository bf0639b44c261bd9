-- A teacher's word that an item does not test a concept that its answers suggest.
CREATE TABLE declined_retags (
    item_id BIGINT NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    concept_id BIGINT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    PRIMARY KEY (item_id, concept_id)
);

CREATE INDEX items_awaiting ON items (bank_id, status) WHERE status = 'in_review';

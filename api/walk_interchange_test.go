package api_test

import (
	"github.com/ogive/ogive/authoring/interchange"
)

func init() {
	file := interchange.Upload{File: []byte("Is ice cold?{T}")}
	sendFile := func(w *world) call { return onBank(w).with(file) }
	onImport := func(w *world) call { return on(w.Bank.ID, importItems(w.Teacher, w.Bank.ID, file).ID) }
	expect("POST /banks/{id}/item-import-preview", owners, sendFile)
	expect("POST /banks/{id}/item-imports", owners, sendFile)
	expect("GET /banks/{id}/item-imports", bankReaders, onBank)
	expect("GET /banks/{id}/item-imports/{import_id}", bankReaders, onImport)
	expect("POST /banks/{id}/item-imports/{import_id}/undoing", owners, onImport)
	expect("GET /banks/{id}/export-report", bankReaders, onBank)
	expect("GET /banks/{id}/export", bankReaders, onBank)
	expect("GET /item-template", staff, plain)
}

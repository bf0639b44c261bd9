// Package media stores pictures and recordings in the database. A file's id is
// the hash of its bytes, so it never changes and is stored once.
package media

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// MaxBytes bounds one file.
const MaxBytes = 20 << 20

// Browsers record sound into containers that are named for video.
var accepted = []string{
	"image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "image/bmp", "image/svg+xml",
	"audio/mpeg", "audio/ogg", "audio/wav", "audio/flac", "audio/aac", "audio/mp4", "audio/x-m4a", "video/webm", "video/mp4",
}

// File is a picture or a recording.
type File struct {
	ID          string
	ContentType string
	// Extension is the usual one, with its dot.
	Extension string
	Bytes     []byte
	// StudentID is set on a student's recording, which only they and their teachers hear.
	StudentID *int64
}

// TableName is for GORM.
func (File) TableName() string { return "media" }

// Address is where the file is served, and how an item's HTML names it.
func (f File) Address() string { return item.MediaPath + f.ID }

// NewFile checks what some bytes are, whatever their name claimed.
func NewFile(data []byte) (File, error) {
	if len(data) > MaxBytes {
		return File{}, fault.New(fault.CodeTooLarge, "A picture or recording is at most {{limit}} MB.", "limit", MaxBytes>>20)
	}
	kind := mimetype.Detect(data)
	place := slices.IndexFunc(accepted, kind.Is)
	if place < 0 {
		return File{}, fault.Invalid("file", "This is neither a picture (PNG, JPEG, GIF, WebP, SVG) nor a recording (MP3, Ogg, WAV, M4A, WebM).")
	}
	sum := sha256.Sum256(data)
	return File{ID: hex.EncodeToString(sum[:]), ContentType: accepted[place], Extension: kind.Extension(), Bytes: data}, nil
}

// NewRecording is NewFile for what a student said. Its id is theirs alone.
func NewRecording(data []byte, studentID int64) (File, error) {
	file, err := NewFile(data)
	if err == nil && strings.HasPrefix(file.ContentType, "image/") {
		err = fault.Invalid("recording", "This is not a recording.")
	}
	sum := sha256.Sum256(fmt.Append(nil, file.ID, studentID))
	file.ID, file.StudentID = hex.EncodeToString(sum[:]), &studentID
	return file, err
}

// Store keeps a file, unless it is there already. The caller checks permission.
func Store(tx *gorm.DB, file File) error { return db.IgnoringDuplicates(tx).Create(&file).Error }

// Load returns a file of an item or a note. The caller checks permission.
func Load(read *gorm.DB, id string) (File, error) {
	return db.One[File](read.Where("id = ? AND student_id IS NULL", id))
}

// LoadRecording returns what a student recorded. The caller checks permission.
func LoadRecording(read *gorm.DB, id string, studentID int64) (File, error) {
	return db.One[File](read.Where("id = ? AND student_id = ?", id, studentID))
}

// MergeStudents gives the kept account the duplicate's recordings.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	return tx.Model(&File{}).Where("student_id = ?", duplicateID).Update("student_id", keepID).Error
}

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Upload stores a file for use in items.
func (s *Service) Upload(ctx context.Context, actor access.Actor, data []byte) (File, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return File{}, err
	}
	file, err := NewFile(data)
	if err != nil {
		return File{}, err
	}
	return file, s.db.Write(ctx, func(tx *gorm.DB) error { return Store(tx, file) })
}

// Get returns a file to anyone who is signed in and has been shown its id, which
// cannot be guessed.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (File, error) {
	if err := actor.Require(access.TakeTests, access.ReadBanks, access.ReadClasses, access.ReadDepartment); err != nil {
		return File{}, err
	}
	return Load(s.db.Read(ctx), id)
}

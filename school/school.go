// Package school is Ogive as a whole: every feature over one database, and the
// work that spans them.
package school

import (
	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/classroom/analysis"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/classroom/paper"
	"github.com/ogive/ogive/classroom/regrade"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/classroom/simulation"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/media"
	"github.com/ogive/ogive/platform/settings"
	"github.com/ogive/ogive/platform/signon"
	"github.com/ogive/ogive/school/backup"
	"github.com/ogive/ogive/school/privacy"
	"github.com/ogive/ogive/school/system"
	"github.com/ogive/ogive/school/todo"
)

// School holds the features. Only the API, the commands and the sample school
// take it whole; a feature is given just what it needs.
type School struct {
	DB         *db.DB
	Jobs       *jobs.Service
	Access     *access.Service
	SignOn     *signon.Service
	Privacy    *privacy.Service
	Banks      *bank.Service
	Curriculum *curriculum.Service
	Items      *items.Service
	Tests      *blueprint.Service
	Rubrics    *rubric.Service
	Roster     *roster.Service
	Delivery   *delivery.Service
	Marking    *marking.Service
	Regrade    *regrade.Service
	Paper      *paper.Service
	Media      *media.Service
	Settings   *settings.Service
	Backups    *backup.Service
	Todo       *todo.Service
	System     *system.Service
	Insight    *insight.Service
	Gradebook  *gradebook.Service
	Imports    *importer.Service
	Grading    *grading.Service

	Calibration *calibration.Service
	Knowledge   *knowledge.Service
	Analysis    *analysis.Service
	Trials      *simulation.Service
	Interchange *interchange.Service
	Corpora     *corpus.Service
	Exercises   *exercise.Service
	Suggester   *suggestion.Service
}

// New returns the school that lives in a database.
func New(database *db.DB) *School {
	s := &School{DB: database, Jobs: jobs.New(database)}
	s.Access = access.New(database)
	s.SignOn = signon.New(database, s.Access)
	s.Privacy = privacy.New(database)
	s.Banks = bank.New(database)
	s.Curriculum = curriculum.New(database)
	s.Items = items.New(database, calibration.NeedingAttention)
	s.Media = media.New(database)
	s.Interchange = interchange.New(database)
	s.Suggester = suggestion.New(database, s.Jobs, suggestion.Sources{WrongAnswers: analysis.WrongAnswers, Reviews: exercise.Reviews})
	s.Corpora = corpus.New(database, s.Suggester.Relearn)
	s.Exercises = exercise.New(database, s.Suggester)
	s.Settings = settings.New(database)
	s.Backups = backup.New(database, s.Jobs)
	s.Todo = todo.New(database, s.Backups)
	s.System = system.New(database, s.Backups)
	s.Tests = blueprint.New(database)
	s.Rubrics = rubric.New(database)
	s.Roster = roster.New(database)
	s.Calibration = calibration.New(database, s.Jobs)
	s.Analysis = analysis.New(database)
	s.Trials = simulation.New(database, s.Tests, s.Jobs)
	s.Delivery = delivery.New(database, s.Tests, s.Calibration.AttemptFinished)
	s.Knowledge = knowledge.New(database, s.Delivery, s.Jobs)
	s.Delivery.Coach = s.Knowledge
	s.Marking = marking.New(database, s.Delivery)
	s.Regrade = regrade.New(database, s.Delivery)
	s.Paper = paper.New(database, s.Tests, s.Delivery)
	s.Insight = insight.New(database, s.Delivery)
	s.Gradebook = gradebook.New(database, s.Insight)
	s.Grading = grading.New(database, s.Gradebook, s.Jobs)
	s.Imports = importer.New(database, s.Access, s.Gradebook, s.Jobs)
	return s
}

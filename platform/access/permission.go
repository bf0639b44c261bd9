package access

import "github.com/ogive/ogive/domain/text"

// Permission is something that a role may do.
type Permission string

// The permissions. A migration grants a new one to the built-in roles.
const (
	TakeTests      Permission = "tests.take"
	AssignTests    Permission = "tests.assign"
	ReadClasses    Permission = "classes.read"
	ManageClasses  Permission = "classes.manage"
	ReadDepartment Permission = "classes.read_department"
	AllClasses     Permission = "classes.all"
	WriteGradebook Permission = "gradebook.write"
	ReadBanks      Permission = "banks.read"
	WriteBanks     Permission = "banks.write"
	ReviewItems    Permission = "items.review"
	ManageSettings Permission = "school.settings"
	AllBanks       Permission = "banks.all"
	WriteRubrics   Permission = "rubrics.write"
	ManageUsers    Permission = "users.manage"
	ManageRoles    Permission = "roles.manage"
	ReadAudit      Permission = "audit.read"
	StudentData    Permission = "students.data"
	OperateServer  Permission = "server.operate"
)

// PermissionInfo is a row of the permission matrix.
type PermissionInfo struct {
	Permission Permission    `json:"permission"`
	Group      text.Template `json:"group"`
	Label      text.Template `json:"label"`
}

// Catalogue lists every permission.
var Catalogue = []PermissionInfo{
	{TakeTests, "Tests", "Take assigned tests and see own results"},
	{AssignTests, "Tests", "Create tests and assign them to own classes"},
	{ReadClasses, "Classes", "See own classes and their results"},
	{ManageClasses, "Classes", "Create classes, add students and print cards"},
	{WriteGradebook, "Classes", "Enter, import and release marks in own classes"},
	{ReadDepartment, "Classes", "See the department’s classes and their results"},
	{AllClasses, "Classes", "Treat every class as own"},
	{ReadBanks, "Item banks", "Open own and shared banks"},
	{WriteBanks, "Item banks", "Create banks and edit their items"},
	{ReviewItems, "Item banks", "Approve colleagues’ items"},
	{AllBanks, "Item banks", "Treat every bank as own"},
	{WriteRubrics, "Rubrics", "Write rubrics and use shared ones"},
	{ManageUsers, "School", "Manage people"},
	{ManageRoles, "School", "Manage roles"},
	{ManageSettings, "School", "Change the school’s settings"},
	{ReadAudit, "School", "Read the audit log"},
	{StudentData, "School", "Export and erase a student’s data"},
	{OperateServer, "School", "See the server’s state, and take backups"},
}

// Builtin names a role that every school has.
type Builtin string

// The built-in roles. An administrator always has every permission.
const (
	Administrator Builtin = "administrator"
	Head          Builtin = "head"
	Teacher       Builtin = "teacher"
	Reviewer      Builtin = "reviewer"
	Student       Builtin = "student"
)

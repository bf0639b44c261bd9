package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/testkit/reference"
)

// counts gives students, columns, marks and their sum for each sheet.
func counts(t *testing.T, data []byte) string {
	t.Helper()
	result, err := importer.Inspect(data)
	if err != nil {
		return err.Error()
	}
	var sheets []string
	for _, s := range result.Sheets {
		sheets = append(sheets, fmt.Sprint(s.Students, len(s.Columns), s.Marks, s.MarkSum))
	}
	return strings.Join(sheets, "; ")
}

func TestOtherProductsFiles(t *testing.T) {
	for name, want := range map[string]string{
		"canvas/manual-posting-row.csv": "4 3 12 206.5", "canvas/awkward-class.csv": "100 15 1345 28315.4",
		"canvas/excused-and-namesakes.csv": "4 3 8 273.25", "canvas/semicolon-decimal-comma.csv": "4 3 8 273.25",
		"moodle/export-english.xlsx": "8 3 16 144", "moodle/import-four-items.csv": "3 4 12 270", "moodle/export-real-and-percentage.csv": "3 2 4 33.5",
		"google-classroom/english.csv": "3 3 7 176", "google-classroom/spanish.csv": "2 2 3 138", "teams/assignment-export.csv": "3 1 2 8.5",
		"blackboard/quiz-upload-1.tsv": "5 1 5 18", "blackboard/quiz-upload-2.tsv": "9 1 9 36",
		"blackboard/utf16-text-named-xls.xls": "3 2 3 22.5", "blackboard/comma.csv": "3 2 3 22.5",
		"spreadsheet/teacher-tracker-25.xlsx": "25 44 1097 13474", "spreadsheet/teacher-tracker-10.xlsx": "10 5 19 318",
		"spreadsheet/vietnamese-official-sheet.xlsx": "10 3 30 199.5", "spreadsheet/vietnamese-corrections.xlsx": "10 3 4 25",
		"spreadsheet/german-merged-headers.xlsx": "4 4 12 129.5; 2 4 7 77", "spreadsheet/french-old-format.xls": "3 3 6 61",
		"../oneroster/gradebook-1.2.zip": "3 2 4 24.5",
	} {
		path, other := strings.CutPrefix(name, "../")
		if !other {
			path = "gradebook-" + path
		}
		assert.Equal(t, want, counts(t, reference.Read(t, "formats/"+path)), name)
	}
}

// Each layout holds the same class: three students, with 7.5 and 12, 0 and no mark, and 9 and 18.
func TestLayouts(t *testing.T) {
	for name, file := range map[string]string{
		"plain":                         "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"no header":                     "Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"no header, with a title":       "Class 9a|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"no heading for names":          ",Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"numbers for headings":          "Name,1,2|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"dates for headings":            "Pupil,2026-01-12,2026-02-03|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"title block":                   "Hill School,,|Teacher:,Ms Oda,Year:,2026|Name:,Maths||Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"unknown language":              "Orodha ya alama||Na.;Namba;Jina;Jaribio;Insha;Jumla|1;20260417;Amani Juma;7,5;12;19,5|2;20260418;Baraka Ali;0;;0|3;20260533;Neema Said;9;18;27||;;Wastani;5,5;15;15,5",
		"unknown, with maxima":          "Enw,Rhif,Prawf,Traethawd|,,10,20|Mair Huws,A1047,7.5,12|Dewi Rees,A1052,0,|Siân Puw,A1090,9,18",
		"unknown, mean underneath":      "Isem,Eżami,Komponiment|Marija Borg,7.5,12|Luqa Vella,0,|Rita Zammit,9,18||Medja,5.5,15",
		"chinese":                       "成绩表|序号,学号,姓名,性别,平时,期末,总分|1,20260101,王芳,女,7.5,12,19.5|2,20260102,李伟,男,0,缺考,0|3,20260107,张敏,女,9,18,27|,,平均分,,5.5,15,",
		"russian":                       "№;ФИО;Дата рождения;Диктант;Сочинение;Средний балл|1;Иванова Анна;01.02.2012;7,5;12;9,75|2;Петров Илья;03.04.2012;0;н;0|3;Орлов Лев;05.06.2012;9;18;13,5",
		"arabic":                        "م,اسم الطالب,اختبار,مقال,المجموع|١,ليلى حسن,٧٫٥,١٢,١٩٫٥|٢,عمر علي,٠,غائب,٠|٣,نور سعيد,٩,١٨,٢٧",
		"personal numbers":              "Surname,Forename,Age,Year,Phone,Days absent,Quiz,Essay,Rank|Quill,Ada,14,9,07700900123,2,7.5,12,2|Rowe,Ben,15,9,07700900124,0,0,,3|Dunn,Cy,14,9,07700900125,1,9,18,1",
		"two header rows":               "Name,Autumn,,Total|,Quiz,Essay,|Ada Quill,7.5,12,19.5|Ben Rowe,0,,0|Cy Dunn,9,18,27",
		"groups above":                  ",,Autumn,Spring|ID,Name,Test,Test|S17,Ada Quill,7.5,12|S18,Ben Rowe,0,|S19,Cy Dunn,9,18",
		"maxima above":                  "Out of,10,20|Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"a row called Max":              "Name,Quiz,Essay|Max,10,20|Ada,7.5,12|Ben,0,|Cy,9,18",
		"a student called Max":          "Name,Quiz,Essay|Max,7.5,12|Min,0,|Cy,9,18",
		"weights and dates":             "Name,Quiz,Essay|Weight,40%,60%|Due date,1 Feb,3 Mar|Max points,10,20|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"statistics and notes":          "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18|Class average,5.5,15|Max,9,18|Min,0,12||Note: Ben was ill||Signed Ms Oda",
		"sections":                      "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,||Group B|Name,Quiz,Essay|Cy Dunn,9,18",
		"blank rows between":            "||,Name,Quiz,Essay||,Ada Quill,7.5,12||,Ben Rowe,0,||,Cy Dunn,9,18",
		"fractions":                     "Name,Quiz,Essay,%,Grade|Ada Quill,7.5/10,12/20,65%,D|Ben Rowe,0/10,-,0%,F|Cy Dunn,9/10,18/20,90%,A",
		"only identifiers":              "Student ID,Quiz,Essay|40417,7.5,12|40418,0,|40533,9,18",
		"only addresses":                "Timestamp,Email Address,Quiz,Essay|2026/01/12 9:15:00,a@example.org,7.5,12|2026/01/12 9:16:00,b@example.org,0,|2026/01/12 9:17:00,c@example.org,9,18",
		"students in columns":           "Task,Ada Quill,Ben Rowe,Cy Dunn|Quiz 1,7.5,0,9|Essay 1,12,,18",
		"misleading headings":           "Name,Birth of Rome,Mean and median quiz|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18",
		"a row for each mark":           "Student,Task,Score,Out of|Ada Quill,Quiz,7.5,10|Ada Quill,Essay,12,20|Ben Rowe,Quiz,0,10|Cy Dunn,Quiz,9,10|Cy Dunn,Essay,18,20",
		"right to left":                 "Essay,Quiz,Name,No.|12,7.5,Ada Quill,1|,0,Ben Rowe,2|18,9,Cy Dunn,3",
		"numbered, no ID heading":       "#,Student,Quiz,Essay|1.,Ada Quill,7.5,12|2.,Ben Rowe,0,|3.,Cy Dunn,9,18|4.,,,|5.,,,",
		"empty rows of a template":      "No,Name,Quiz,Essay,Total|1,Ada Quill,7.5,12,19.5|2,Ben Rowe,0,,0|3,Cy Dunn,9,18,27|4,,,,0|5,,,,0",
		"maxima with a slash":           "Élève;Dictée;Contrôle|;/10;/20|Anaïs Roy;7,5;12|Noé Petit;0;Abs|Léa Blanc;9;18|Moyenne de la classe;5,5;15",
		"maxima underneath":             "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18||Points possible,10,20",
		"a scale at the side":           "Name,Quiz,Essay,,Grade,From|Ada Quill,7.5,12,,A,90|Ben Rowe,0,,,B,80|Cy Dunn,9,18,,C,70|,,,,D,60|,,,,F,0",
		"a scale underneath":            "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18||Grade boundaries|A,90|B,80|C,70",
		"three header rows":             "N°,Apellidos y nombres,Primer trimestre,,|,,Evaluaciones,,Promedio|,,Prueba 1,Prueba 2,|1,Peña Inés,7.5,12,9.75|2,Ibáñez Raúl,0,,0|3,Soto Eva,9,18,13.5",
		"japanese":                      "2026年度 1学期 成績一覧|出席番号,氏名,ふりがな,小テスト,期末,合計,評定|1,山田 太郎,やまだ たろう,7.5,12,19.5,B|2,佐藤 花子,さとう はなこ,0,欠席,0,C|3,鈴木 一郎,すずき いちろう,9,18,27,A",
		"turkish":                       "Sıra No;Okul No;Adı Soyadı;1. Yazılı;2. Yazılı;Ortalama|1;214;Ayşe Kaya;7,5;12;9,75|2;87;Can Demir;0;G;0|3;305;Ece Ak;9;18;13,5",
		"portuguese":                    "Nº;Nome do aluno;Turma;Prova 1;Trabalho;Faltas;Média;Situação|1;Ana Lima;9A;7,5;12;2;9,75;Aprovado|2;Rui Sá;9A;0;;11;0;Reprovado|3;Eva Luz;9A;9;18;0;13,5;Aprovado",
		"attendance":                    "Name,Quiz,Essay,Attendance %,Student number|Ada Quill,7.5,12,96%,417|Ben Rowe,0,,81%,418|Cy Dunn,9,18,99%,533",
		"statistics, with IDs":          "ID,Name,Quiz,Essay|S17,Ada Quill,7.5,12|S18,Ben Rowe,0,|S19,Cy Dunn,9,18|,Number sitting,3,2|,Pass rate,67%,100%",
		"statistics, apart":             "Name,Quiz,Essay|Ada Quill,7.5,12|Ben Rowe,0,|Cy Dunn,9,18||Average score (out of max),5.5,15|Number of students,3,2|Std. Dev.,4.8,4.2",
		"canvas, with its test student": "Student,ID,SIS User ID,Section,Quiz (51),Essay (52)|    Points Possible,,,,10,20|Ada Quill,11,0417,9B,7.5,12|Ben Rowe,12,0418,9B,0,|Cy Dunn,15,0533,9B,9,18|\"Student, Test\",99,,9B,,",
		"gradescope":                    "Name,SID,Email,Quiz,Quiz - Max Points,Quiz - Submission Time,Quiz - Lateness (H:M:S),Essay,Essay - Max Points|Ada Quill,417,a@example.org,7.5,10,2026-01-12 09:15:00 -0800,00:00:00,12,20|Ben Rowe,418,b@example.org,0,10,,00:00:00,,20|Cy Dunn,533,c@example.org,9,10,,00:00:00,18,20",
		"moodle, in German":             "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Test: Zellen (Punkte),Aufgabe: Bericht (Punkte),Kurs gesamt (Punkte),Zuletzt aus diesem Kurs geladen|Ida,Weiß,,a@example.org,7.50,12.00,19.50,1767225600|Ole,Rehm,,b@example.org,0.00,-,0.00,1767225600|Pia,Roth,,c@example.org,9.00,18.00,27.00,1767225600",
		"comments":                      "Name,Quiz,Comment on quiz,Essay|Ada Quill,7.5,Neat work,12|Ben Rowe,0,See me,|Cy Dunn,9,,18",
		"canvas":                        "Student,ID,SIS User ID,Section,Quiz (51),Essay (52),Current Score|    Points Possible,,,,10,20,(read only)|Ada Quill,11,0417,9B,7.5,12,65|Ben Rowe,12,0418,9B,0,,0|Cy Dunn,15,0533,9B,9,18,90",
	} {
		assert.Equal(t, "3 2 5 46.5", counts(t, []byte(strings.ReplaceAll(file, "|", "\n"))), name)
	}
}

func TestAFileWithoutStudentsIsRefused(t *testing.T) {
	for _, file := range []string{"", "\n,,\n", "Just a sentence.", "1,2\n3,4\n"} {
		_, err := importer.Inspect([]byte(file))
		require.ErrorContains(t, err, "No table of students", file)
	}
}

func FuzzInspect(f *testing.F) {
	f.Add([]byte("Name,A,,Total\n,Quiz,Essay /20,\nMax,10,20\nAda,7.5,EX,19.5\n\nMean,5,5"))
	f.Add([]byte("Student,Student ID,E-mail,Q,Total %,Total grade,Total status\nCategory\nPoints possible,,,5\nAda,1,,2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.NotPanics(t, func() { _, _ = importer.Inspect(data) })
	})
}

package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/text"
)

var plainLetters = strings.NewReplacer("đ", "d", "ł", "l", "ı", "i", "ø", "o", "æ", "ae", "°", "o", "'s ", " ")

// keyOf reduces a heading to its words, without case, accents or punctuation.
func keyOf(heading string) string {
	var spaced strings.Builder
	last := ' '
	for _, r := range heading {
		if unicode.IsLower(last) && unicode.IsUpper(r) { // LastName
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.Join(strings.FieldsFunc(plainLetters.Replace(text.Key(spaced.String())), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '#' && r != '%'
	}), " ")
}

// words is a set of words and phrases.
type words map[string]bool

// wordsOf takes words between spaces. An underscore joins those of a phrase.
func wordsOf(list string) words {
	set := words{}
	for word := range strings.FieldsSeq(list) {
		set[keyOf(word)] = true
	}
	return set
}

func (w words) has(key string) bool { return w[key] }

// covers reports whether a key is one of the set, or is made of its words and
// of fillers: "Date of birth" is personal, and "Birth of Rome" is not.
func (w words) covers(key string, fillers ...words) bool {
	if w[key] {
		return true
	}
	fields, found := strings.Fields(key), false
	for i := 0; i < len(fields); i++ {
		switch {
		case i+1 < len(fields) && w[fields[i]+" "+fields[i+1]]:
			found, i = true, i+1
		case w[fields[i]]:
			found = true
		case !linkWords[fields[i]] && !slices.ContainsFunc(fillers, func(f words) bool { return f[fields[i]] }):
			return false
		}
	}
	return found
}

var (
	linkWords = wordsOf(`of the and s de del la el los las y e do da dos du des l d et und der di dell dello van och og i a ve và и`)

	personWords = wordsOf(`student students pupil pupils learner learners child candidate participant teacher staff employee person user
		élève élèves étudiant étudiante étudiants apprenant schüler schülerin schülerinnen in innen alumno alumna alumnos alumnado estudiante estudiantes
		aluno aluna alunos estudante alunno alunna alunni studente leerling elev oppilas uczeń ucznia žák tanuló öğrenci siswa murid mahasiswa peserta didik
		sinh_viên học_sinh ученик ученика учащийся студент студента учень μαθητής الطالب الطالبة תלמיד 学生 學生 生徒 학생 นักเรียน छात्र`)
	personFillers = wordsOf(`sinh viên học school full complete completo completa complet lengkap preferred legal display`)

	nameWords = wordsOf(`name names fullname studentname nom noms nombre nombres nome naam namn navn nimi név nume nama isim ad_soyad adı_soyadı schülername
		họ_và_tên họ_tên фио ф_и_о фи піб ονοματεπώνυμο الاسم اسم שם نام 姓名 学生姓名 氏名 名前 이름 성명 ชื่อ ชื่อ_สกุล नाम`)
	firstWords = wordsOf(`first firstname given givenname forename forenames prénom prénoms vorname voornaam förnamn fornavn etunimi imię jméno keresztnév prenume
		adı tên имя ім_я όνομα 名`)
	lastWords = wordsOf(`last lastname family familyname surname surnames famille nachname familienname apellido apellidos sobrenome apelido cognome achternaam
		efternamn etternavn efternavn sukunimi nazwisko příjmení vezetéknév soyad soyadı họ họ_đệm họ_lót фамилия прізвище επώνυμο 姓 성`)
	nameFillers = wordsOf(`name names nom primer segundo paterno materno`)

	// idWords are ranked: the school's own identifier comes before a platform's.
	idWords = []words{
		wordsOf(`sis sis_user student_id student_number id_number student_no`),
		wordsOf(`id sid uid studentid identifier identifiant identificador identification matricule matrícula matricola matrikelnummer matrikelnr schülernummer
			admission roll candidate_number registration upn código codice dni nis nisn nim mã mssv msv leerlingnummer orgdefinedid org_defined
			学号 學號 学籍番号 학번 เลขประจำตัว`),
		wordsOf(`no nr n num number numéro número nummer numer numara # code stt tt lp sno sl sr № номер الرقم رقم م 番号 出席番号 序号 번호 เลขที่`),
	}
	idFillers     = wordsOf(`id no nr number numéro número số sv hs user lfd п`)
	emailWords    = wordsOf(`email mail courriel correo posta почта メール 邮箱 이메일`)
	emailFillers  = wordsOf(`address adresse dirección electrónico électronique endereço indirizzo`)
	usernameWords = wordsOf(`username user_name login benutzername usuario utilisateur логин`)
	classWords    = wordsOf(`class classes form group section homeroom klasse gruppe classe groupe clase grupo curso turma klas klass klasa sınıf kelas lớp
		класс группа الصف 班级 班級 クラス 組 반`)
	departmentWords = wordsOf(`department dept faculty abteilung fachbereich département departamento dipartimento`)
	jobWords        = wordsOf(`role roles position job rolle rôle rol ruolo función fonction`)

	personalWords = wordsOf(`gender sex race ethnicity ethnic birth birthday birthdate born dob age phone telephone tel mobile address postcode zip religion
		nationality disability sen iep ell eal fsm lunch income financial parent parents guardian medical
		geschlecht geburtsdatum geburtstag geb alter telefon sexe genre naissance né née âge téléphone adresse sexo género nacimiento nascimento edad idade teléfono
		sesso nascita età geslacht geboortedatum leeftijd płeć wiek urodzenia cinsiyet yaş doğum umur usia lahir kelamin ngày_sinh năm_sinh giới_tính tuổi dân_tộc
		пол возраст рождения телефон الجنس العمر 性别 性別 年龄 年齢 生年月日 出生日期 성별 나이 생년월일 เพศ อายุ`)
	// otherWords head columns that may well hold numbers, but not marks.
	otherWords = wordsOf(`attendance_% absent absence absences late lateness lates tardy tardies year grade_level year_group level period room seat team house institution
		comment comments feedback notes remarks remark timestamp time date downloaded access availability attempt attempts duration credits weight semester
		fehltage fehlstunden fehlzeiten jahrgang bemerkung bemerkungen datum retards commentaire observations faltas ausencias observaciones fecha assenze
		ghi_chú пропуски 备注 備考 学年 비고 학년`)
	otherFillers = wordsOf(`date days day number no total last from this course status home e mail email name fecha data tarihi tanggal jenis дата code taken`)

	totalWords = wordsOf(`total totals subtotal sum average averages avg mean overall gpa rank ranking current_score final_score current_points final_points
		current_grade final_grade final_mark letter_grade course_grade term_grade weighted_grade cumulative
		summe gesamt gesamtpunkte gesamtpunktzahl gesamtnote endnote zeugnisnote durchschnitt schnitt mittelwert moyenne moy somme rang note_finale
		promedio media suma soma nota_final calificación_final definitiva totale totaal gemiddelde gemiddeld eindcijfer summa medel snitt keskiarvo yhteensä
		średnia razem průměr celkem átlag összesen toplam ortalama jumlah rata_rata nilai_akhir tổng tổng_điểm tổng_kết trung_bình đtb tbm
		итого итог итоговая сумма средний среднее средняя всего σύνολο المجموع المعدل المتوسط ממוצע
		总分 總分 总计 总评 合计 平均 平均分 平均点 合計 合計点 排名 名次 順位 총점 합계 평균 석차 รวม เฉลี่ย कुल औसत`)
	percentWords = wordsOf(`% percent percentage pct prozent pourcentage porcentaje`)
	// summaryWords label a row of statistics, as totalWords also do.
	summaryWords = wordsOf(`median mode minimum maximum max min highest lowest high low std stdev sd deviation count range statistics
		klassendurchschnitt klassenschnitt notendurchschnitt standardabweichung médiane écart_type mediana máximo mínimo desviación`)
	summaryFillers = wordsOf(`class classe clase klasse turma group grupo groupe score scores mark marks grade standard dev per general générale test column балл điểm lớp kelas sınıf`)

	// statisticWords are in nobody's name, as "Max" and "Low" may be.
	statisticWords = wordsOf(`number rate average averages total totals percentage percent % students pupils deviation median minimum maximum
		anzahl durchschnitt moyenne effectif taux promedio cantidad aantal gemiddelde średnia ortalama количество средний`)

	maximaWords = wordsOf(`points point pts possible max maximum out_of outof marks_available total_marks full_marks total_points highest_possible
		höchstpunkte höchstpunktzahl maximalpunkte maximalpunktzahl maximale punkte punktzahl erreichbare mögliche barème sur maximale puntos puntuación máximo máxima
		pontos pontuação valor punti punteggio massimo punten maxpoäng poäng maks maksimum maksimal punkty tối_đa макс максимум максимальный
		满分 滿分 満点 配点 만점 배점 คะแนนเต็ม`)
	maximaFillers = wordsOf(`score scores mark marks available total value worth grade note nota possibles posibles điểm балл skor nilai puan`)
	categoryWords = wordsOf(`category categories type kategorie art catégorie categoría tipo`)
	metaWords     = wordsOf(`date dates due weight weights weighting multiplier coefficient coef coeff datum gewicht gewichtung fecha peso ponderación data hệ_số дата вес 日付 日期`)
	metaFillers   = wordsOf(`assessment assignment point`)

	workWords = wordsOf(`quiz test exam homework hw essay project assignment midterm lab classwork assessment klausur arbeit hausaufgabe
		devoir contrôle dictée examen tarea prueba prova verifica toets`)
	// gradeWords are marks on a scale that the teacher must confirm.
	gradeWords = wordsOf(`pass fail passed failed merit distinction excellent very_good good fair satisfactory unsatisfactory poor outstanding complete
		emerging developing secure proficient mastered exceeding expected beginning meets exceeds approaching
		sehr_gut gut befriedigend ausreichend mangelhaft ungenügend bestanden très_bien bien assez_bien passable insuffisant acquis non_acquis
		sobresaliente notable suficiente insuficiente aprobado reprobado ottimo buono sufficiente insufficiente đạt chưa_đạt giỏi khá отлично хорошо зачет 优 良 合格 不合格`)
)

// roleOf says what a heading names, if it is in the vocabulary. An identifier also gets its rank.
func roleOf(key string) (role Role, rank int) {
	first, last := firstWords.covers(key, nameFillers, personWords, personFillers), lastWords.covers(key, nameFillers, personWords, personFillers)
	switch {
	case key == "":
		return "", 0
	case usernameWords.covers(key, idFillers, nameFillers, idWords[0]):
		return Username, 0
	case first:
		return FirstName, 0
	case last:
		return LastName, 0
	case nameWords.covers(key, personWords, personFillers, firstWords, lastWords), firstWords.covers(key, lastWords, nameFillers, personWords, personFillers):
		return Name, 0
	case personWords.covers(key, personFillers):
		return Name, 1
	case emailWords.covers(key, emailFillers, personWords, personFillers, idFillers):
		return Email, 0
	}
	for rank, set := range idWords {
		if set.covers(key, idFillers, personWords, personFillers) {
			return ID, rank
		}
	}
	for _, entry := range []struct {
		role Role
		set  words
	}{{Class, classWords}, {Department, departmentWords}, {Job, jobWords}, {Personal, personalWords}, {Ignored, otherWords}} {
		if entry.set.covers(key, otherFillers, personWords) {
			return entry.role, 0
		}
	}
	return "", 0
}

// namesTotal reports whether a heading opens or ends with a word for a total.
func namesTotal(key string) bool {
	fields := strings.Fields(key)
	for len(fields) > 1 && (percentWords[fields[len(fields)-1]] || strings.Trim(fields[len(fields)-1], "0123456789%") == "") {
		fields = fields[:len(fields)-1]
	}
	n := len(fields)
	if n == 0 {
		return false
	}
	opens := totalWords[fields[0]] || n > 1 && totalWords[fields[0]+" "+fields[1]]
	ends := totalWords[fields[n-1]] || n > 1 && totalWords[fields[n-2]+" "+fields[n-1]]
	return ends || opens && !workWords[fields[n-1]] || n == 1 && percentWords[fields[0]]
}

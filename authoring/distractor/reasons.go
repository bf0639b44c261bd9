package distractor

import (
	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/text"
)

// meansTheSame is true of a synonym that the context does not rule out, unless
// learners were corrected for it or teachers have used it against this key.
func (s *search) meansTheSame(c *candidate) bool {
	f := &c.features
	if f[fAlike] > 0 {
		return true
	}
	synonym := f[fSynonym] >= 0.4 || f[fSynonym] >= 0.15 && f[fLemmaCosine] > 0.6 || f[fKind] >= 0.5 && f[fLemmaCosine] > 0.6
	return synonym && f[fAntonym] == 0 && f[fAffinity] > -1.5 && f[fAsError]+f[fAccepted] == 0 && f[fAsOption] < 2
}

// nearInMeaning is true of words that WordNet or the vectors put very close, in any context.
func nearInMeaning(f *[featureCount]float32) bool {
	closeness := max(f[fCosine], f[fLemmaCosine])
	return f[fAntonym]+f[fInSet]+f[fSameLemma] == 0 && (f[fSynonym] > 0 && closeness > 0.3 || f[fKind] > 0 && closeness > 0.45 || closeness > 0.66 && f[fSibling] < 0.5)
}

// fitsAsWell is true if the n-gram model expects the word here about as much as the key.
func (s *search) fitsAsWell(c *candidate) bool {
	f := &c.features
	if f[fFrequency] == 0 || f[fAntonym] > 0 && !s.pack.Grammatical(s.word) {
		return false
	}
	switch {
	case s.Forms:
		// Grammar rules out most forms, but seldom another tense.
		shares, present := s.pack.Shares(c.word), s.tag == packfile.Base || s.tag == packfile.Third
		governed := s.previous == "to" || s.pack.Is(s.pack.Find(s.previous), "auxiliary")
		return !governed && f[fFit] > -2.5 && (present && shares[packfile.Past] > 0 || s.tag == packfile.Past && shares[packfile.Base]+shares[packfile.Third] > 0)
	case s.tag == packfile.Function || s.pack.Grammatical(s.word):
		return f[fFit] > -1
	}
	// The closer in meaning, the more clearly the context must speak against a word.
	closeness := max(f[fCosine], f[fLemmaCosine]) + 0.2*truth(f[fSynonym]+f[fKind] > 0) + 0.1*truth(f[fSibling] > 0.2)
	attested := f[fLeftPull]+f[fRightPull] > 1.3 && min(f[fLeftPull], f[fRightPull]) > -0.3
	return closeness > 0.42 && (attested || f[fAffinity] > 1.2-4.5*closeness)
}

func (s *search) doubt(c *candidate) text.Message {
	switch {
	case c.features[fMarkedCorrect] > 0:
		return text.Say("A teacher marked it as also correct for this key.")
	case s.meansTheSame(c), nearInMeaning(&c.features):
		return text.Say("It means much the same as the key.")
	case s.fitsAsWell(c):
		return text.Say("It fits the words around the gap.")
	}
	return text.Message{}
}

// why gives the strongest reason for a candidate.
func (s *search) why(c *candidate) text.Message {
	f := &c.features
	counted := func(count float32, one, several text.Message) text.Message {
		if count == 1 {
			return one
		}
		return several
	}
	switch {
	case f[fAsError] > 0 && f[fAsError] >= f[fAnswered]:
		return counted(f[fAsError], text.Say("1 learner wrote this"), text.Say("{{count}} learners wrote this", "count", int(f[fAsError])))
	case f[fAnswered] > 0:
		return counted(f[fAnswered], text.Say("1 student answered this"), text.Say("{{count}} students answered this", "count", int(f[fAnswered])))
	case f[fAccepted] > 0:
		return text.Say("Teachers accepted it for this key")
	case f[fTogether] > 0:
		return counted(f[fTogether], text.Say("Used with this key in 1 item"), text.Say("Used with this key in {{count}} items", "count", int(f[fTogether])))
	case f[fLemmaErrors]+f[fAsCorrection] > 0:
		return text.Say("Learners confuse these words")
	case f[fRecurrent] > 0.05:
		return text.Say("A likely error in this context")
	case s.Forms && f[fSameLemma] > 0:
		return text.Say("Another form of the key")
	case f[fAntonym] > 0:
		return text.Say("The opposite of the key")
	case f[fInSet] > 0:
		return text.Say("Often confused with the key")
	case f[fSynonym] > 0:
		return text.Say("Close in meaning")
	case f[fSibling]+f[fKind] > 0.2:
		return text.Say("Related in meaning")
	case number.MatchString(c.text):
		return text.Say("A number near the key")
	case f[fCosine] > 0.35 || f[fLemmaCosine] > 0.35 || f[fSharedNeighbours] > 0.2:
		return text.Say("Used in similar contexts")
	case s.english:
		return text.Say("A common word of the same class")
	}
	return text.Say("Looks like the key")
}

package distractor

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/prose"
)

// The features of a candidate. A change to them raises Format.
const (
	fPrior = iota

	fCosine
	fLemmaCosine
	fTopic
	fTopicBesideKey
	fTagShare
	fTagOverlap
	fTag
	fFrequency
	fKeyFrequency
	fFrequencyGap
	fWritten
	fWrittenGap
	fLeftFit
	fRightFit
	fFit
	fAffinity
	fLeftPull
	fRightPull
	fSynonym
	fAntonym
	fSibling
	fKind
	fFamily
	fSameLemma
	fSameField
	fInSet
	fAlike

	fInSentence
	fIsNeighbour
	fSpelling
	fSharedStart
	fSharedEnd
	fLengthGap
	fUsed
	fSharedNeighbours

	fAsOption
	fTogether
	fTogetherShare
	fTogetherBackShare
	fKeyOptions
	fOptionPopularity
	fWrongRatio
	fLemmaOptions
	fAsError
	fAsCorrection
	fErrorShare
	fKeyErrors
	fErrorPopularity
	fLemmaErrors
	fAnswered
	fAccepted
	fRejected
	fMarkedCorrect
	fSecond
	fNear
	fCentre
	fRecurrent
	fClosestCase
	fCaseShare
	fPooledShare
	fKeyPopularity
	fFitAmongLinks
	fTagAmongLinks
	fBesideBest
	fPunctuation
	fKeyPull
	fLemmaPopularity
	// fInContext is the first of two, and so is fContextLift.
	fInContext
	fContextLift = fInContext + 2
	featureCount = fContextLift + 2
)

func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

func abs(x float32) float32   { return max(x, -x) }
func log1p(x float32) float32 { return float32(math.Log1p(float64(x))) }

func (s *search) describe() {
	inSentence := prose.Folded(s.Before + " " + s.After)
	var topic []float32
	var keyLeft, keyRight float32
	if s.english {
		topic = s.pack.Subject(inSentence)
		keyLeft, keyRight = s.pack.Fit(s.slot, s.word)
	}
	here := caseOf(s.Gap)
	cases := precedents(s.model.Memory.Entries[s.key].Cases, here)
	var inContext [2]map[string]uint32
	for i, context := range here.contexts() {
		inContext[i] = s.model.Memory.InContext[context]
	}
	for _, c := range s.candidates {
		f := &c.features
		// A phrase keeps the features of the word that it changes.
		if c.word != 0 && !strings.Contains(c.text, " ") {
			s.describeWord(c, topic, keyLeft, keyRight)
		}
		start, end := sharedEnds(s.key, c.text)
		f[fSpelling], f[fSharedStart], f[fSharedEnd] = spellingDistance(s.key, c.text), float32(start), float32(end)
		f[fLengthGap] = abs(float32(utf8.RuneCountInString(s.key) - utf8.RuneCountInString(c.text)))
		f[fInSentence], f[fIsNeighbour] = truth(slices.Contains(inSentence, c.text)), truth(c.text == s.previous || c.text == s.next)
		f[fUsed], f[fSharedNeighbours], f[fRecurrent] = float32(s.model.Usage.Counts[c.text]), s.alike[c.text], s.guesses[c.text]
		s.describeMemory(c)
		f[fClosestCase], f[fCaseShare] = cases[c.text].closest, cases[c.text].share
		for i, counts := range inContext {
			f[fInContext+i] = float32(counts[c.text])
			f[fContextLift+i] = (f[fInContext+i] + 0.1) / (f[fOptionPopularity] + f[fErrorPopularity] + 5) / float32(len(counts)+20)
		}
		f[fPrior] = s.prior(f)
	}
	s.compare()
}

// compare adds the features that set a candidate beside the others.
func (s *search) compare() {
	var fit, tag, total, most float32
	for _, c := range s.candidates {
		share := c.features[fPooledShare]
		fit, tag, total, most = fit+share*c.features[fAffinity], tag+share*c.features[fTagShare], total+share, max(most, share)
	}
	var keyLeft, keyRight float32
	if s.english {
		keyLeft, keyRight = s.pack.Pull(s.slot, s.word)
	}
	punctuation := 4*truth(s.previous == "^") + 2*truth(strings.HasPrefix(strings.TrimSpace(s.After), ",")) + truth(s.next == "$")
	for _, c := range s.candidates {
		f := &c.features
		f[fFitAmongLinks], f[fTagAmongLinks], f[fBesideBest] = f[fAffinity]-fit/(total+1e-6), f[fTagShare]-tag/(total+1e-6), f[fPooledShare]/(most+1e-6)
		f[fPunctuation], f[fKeyPull] = punctuation, keyLeft+keyRight
	}
}

func (s *search) describeWord(c *candidate, topic []float32, keyLeft, keyRight float32) {
	p, w, f := s.pack, c.word, &c.features
	lemma, shares := p.Lemma(w, s.tag), p.Shares(w)
	f[fCosine], f[fLemmaCosine] = p.Cosine(w, p.Vector(s.word)), p.Cosine(lemma, p.Vector(s.lemma))
	f[fTopic] = p.Cosine(w, topic)
	f[fTopicBesideKey] = f[fTopic] - p.Cosine(s.word, topic)
	for tag, share := range shares {
		f[fTagOverlap] += min(share, p.Shares(s.word)[tag])
		if tag := english.Tag(tag); tag == s.tag || min(tag, s.tag) == packfile.Past && max(tag, s.tag) == packfile.Participle && shares[s.tag] > 0 {
			f[fTagShare] += share
		}
	}
	f[fTag] = float32(s.tag)
	f[fFrequency], f[fKeyFrequency], f[fWritten] = p.Frequency(w), p.Frequency(s.word), p.WrittenFrequency(w)
	f[fFrequencyGap], f[fWrittenGap] = f[fFrequency]-f[fKeyFrequency], f[fWritten]-p.WrittenFrequency(s.word)
	left, right := p.Fit(s.slot, w)
	f[fLeftFit], f[fRightFit] = left-keyLeft, right-keyRight
	f[fFit] = f[fLeftFit] + f[fRightFit]
	f[fAffinity] = f[fFit] - f[fFrequencyGap]
	f[fLeftPull], f[fRightPull] = p.Pull(s.slot, w)
	related := s.relatives[lemma]
	f[fSynonym], f[fAntonym], f[fSibling] = related[packfile.Synonym], related[packfile.Antonym], related[packfile.Sibling]
	f[fKind], f[fFamily] = related[packfile.Kind], related[packfile.Family]
	f[fSameLemma] = truth(lemma == s.lemma || p.Root(w) == p.Root(s.word))
	f[fSameField] = truth(p.Field(w, s.tag) == p.Field(s.word, s.tag) && p.Field(w, s.tag) != 0)
	f[fInSet], f[fAlike] = s.inSets[w], truth(p.Alike(w, s.word))
	if len(s.model.Memory.Entries) > 0 {
		for _, form := range append(p.Forms(w, s.tag), w) {
			total := s.model.Memory.Entries[p.Spelling(form)].Total
			f[fLemmaPopularity] += float32(total[asKey] + total[asCorrection])
		}
	}
	pooled := s.recall.byLemma[lemma]
	f[fLemmaOptions], f[fLemmaErrors] = pooled[0], pooled[1]
	if s.recall.centre != nil {
		f[fCentre] = p.Cosine(w, s.recall.centre)
	}
}

func (s *search) describeMemory(c *candidate) {
	f, met, key, own := &c.features, s.recall.met(c.text), &s.recall.total, s.model.Memory.Entries[c.text].Total
	f[fAsOption], f[fTogether] = float32(met[Option]), met.options()
	f[fTogetherShare], f[fTogetherBackShare] = met.options()/(key.options()+3), met.options()/(own.options()+3)
	f[fKeyOptions], f[fOptionPopularity] = key.options(), float32(own[asKey])
	f[fWrongRatio] = float32(own[asKey]+3*own[asCorrection]+1) / float32(own[Option]+3*own[Error]+3)
	f[fAsError], f[fAsCorrection] = float32(met[Error]), float32(met[asCorrection])
	f[fErrorShare], f[fKeyErrors], f[fErrorPopularity] = met.errors()/(key.errors()+1), key.errors(), float32(own[asCorrection])
	f[fAnswered], f[fAccepted], f[fRejected], f[fMarkedCorrect] = float32(met[Answer]), float32(met[Accepted]), float32(met[Rejected]), float32(met[AlsoCorrect])
	f[fSecond], f[fNear], f[fKeyPopularity] = s.recall.second[c.text], s.recall.near[c.text], float32(own[Option]+own[Error])
	// The indirect links smooth the direct ones, as twelve more sightings would.
	f[fPooledShare] = (met.weight() + float32(met[Option]) + (f[fLemmaOptions]+f[fLemmaErrors])/4 + 12*(f[fSecond]+f[fNear])) / (key.weight() + 12)
}

// prior is the score of a fresh install, as a logit. Its weights were set by hand.
func (s *search) prior(f *[featureCount]float32) float32 {
	school := log1p(f[fTogether]) + 0.2*log1p(f[fLemmaOptions]) + 1.5*log1p(f[fAsError]+f[fAnswered]+f[fAsCorrection]/2) + 0.3*log1p(f[fLemmaErrors]) +
		log1p(f[fAccepted]) - 1.5*log1p(f[fRejected])
	if !s.english || f[fFrequency] == 0 {
		// Without the pack, a shared ending stands for a shared inflection.
		return 2*school + 2*min(f[fSharedNeighbours], 1.5) + 0.5*min(f[fSharedEnd], 3) - f[fSpelling] - 0.2*f[fLengthGap] - f[fInSentence] - 3*f[fIsNeighbour] - 3*truth(s.english)
	}
	meaning := 2*f[fCosine] + 2*f[fLemmaCosine] + 1.2*f[fAntonym] + 0.6*f[fSibling] + 0.25*f[fSameField] - 1.0*f[fSynonym] - 0.5*f[fKind] - 1.5*f[fFamily]
	form := 1.2*f[fTagShare] + 0.6*f[fTagOverlap] + 3*f[fInSet] + 0.1*min(f[fSharedEnd], 3) - 2*f[fSameLemma]*truth(!s.Forms)
	level := 0.5*min(f[fFrequency], -3.3) - 0.3*abs(f[fFrequencyGap])
	context := 0.15*min(max(f[fFit], -4), 0) - 0.7*f[fInSentence] - 2*f[fIsNeighbour]
	return school + meaning + form + level + context
}

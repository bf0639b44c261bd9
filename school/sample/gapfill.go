package sample

import (
	"context"

	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/exercise"
)

const inventedErrors = `sentence;error;correction;type;essay
My friend Masha is very good in maths and she help me a lot.;in;at;Prepositions;My best friend
My friend Masha is very good in maths and she help me a lot.;help;helps;Agreement;My best friend
My cousin is good in drawing horses.;in;at;Prepositions;My family
We arrived to the station ten minutes before the train left.;to;at;Prepositions;A journey
Our plane arrived to the airport late at night.;to;at;Prepositions;Last summer
The price of a ticket depends from the time of day.;from;on;Prepositions;A journey
Success often depends of hard work.;of;on;Prepositions;My future
I like listening [] music when I do the washing-up.;;to;Prepositions;My hobbies
My little brother is afraid from big dogs.;from;of;Prepositions;My family
We discussed about the plan for two hours.;about;-;Prepositions;A school project
Every evening I make my homework at the kitchen table.;make;do;Word choice;My day
Everybody does mistakes when they learn a language.;does;makes;Word choice;Learning English
Mr Okafor said us a funny story about his first job.;said;told;Word choice;My teacher
Can you borrow me your dictionary until Monday?;borrow;lend;Word choice;Learning English
My grandmother learned me how to bake bread.;learned;taught;Word choice;My family
I lost the bus and had to walk to school.;lost;missed;Word choice;My day
Last year we go to the seaside with our neighbours.;go;went;Tense;Last summer
I have saw that film three times already.;saw;seen;Tense;My hobbies
My family lives in this town since 2019.;lives;has lived;Tense;My town
My sister wants to be [] engineer when she grows up.;;an;Articles;My future
[A] sun was shining when we left the hotel.;A;The;Articles;Last summer
The people in my street is very friendly.;is;are;Agreement;My town
The teacher gave us some useful advices before the exam.;advices;advice;Noun number;My teacher
There are too much cars in the centre of our town.;much;many;Word choice;My town`

const beesArticle = `Why bees matter

Honey bees live in large families with a single queen. On a warm day, a worker can visit more than a thousand flowers. She collects sweet nectar and carries it back to the hive. Farmers depend on these insects, because most fruit trees cannot produce a crop without them.

In recent years the number of wild bees has fallen in many countries. Scientists believe that chemicals and the loss of meadows are the main causes. Anyone with a garden or a balcony can help to solve the problem. A few pots of herbs will provide food for hungry bees from spring to autumn.`

// addGapFill leaves the drafts for the visitor to review.
func (b *builder) addGapFill(ctx context.Context) error {
	upload := corpus.Upload{Name: "Year 9 essays (invented)", Files: []corpusfile.File{{Name: "essays.csv", Data: []byte(inventedErrors)}}}
	stored, err := b.Corpora.Import(ctx, b.teacher, upload)
	if err != nil {
		return err
	}
	for _, plan := range []exercise.Plan{{Name: "Errors from Year 9", CorpusID: stored.ID, Rule: exercise.Rule{Count: 8}}, {Text: beesArticle, Rule: exercise.Rule{Count: 6}}} {
		if _, err := b.Exercises.Create(ctx, b.teacher, plan); err != nil {
			return err
		}
	}
	return nil
}

// Package tracing follows what a student knows from answer to answer.
//
// [Train] fits a [Model] to students' histories: Bayesian knowledge tracing, a
// logistic regression on history features, a recurrent network, or a blend. A
// model never changes after that. What it believes of one student is a [State],
// which each answer moves on; items, concepts and students that training never
// saw work at once. [Model.Recommend] chooses what to practise, [Model.Influence]
// relates concepts to each other, and [Cluster] groups items by their answers.
//
// docs/methods/tracing.md gives the formulas and the sources.
package tracing

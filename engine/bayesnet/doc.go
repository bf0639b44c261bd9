// Package bayesnet diagnoses which concepts a student knows.
//
// Concepts are binary, and each is a parent of the questions that use it. A
// student has a hidden level, given which the concepts are independent. Small
// connected groups of concepts keep their exact joint distribution; the rest
// are refreshed marginally within each level.
//
// The method follows TESEL (Ramón Campoverde et al. 2016); docs/methods/diagnosis.md
// says where it departs.
package bayesnet

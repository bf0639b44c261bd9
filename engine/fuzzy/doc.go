// Package fuzzy grades with words and rules, and learns such rules from past
// grades.
//
// A System is evaluated by Mamdani or Takagi-Sugeno-Kang inference, or by
// letting the strongest rule win. Rules are learned by subsethood (SBA and
// WSBA, after Rasmani and Shen). A higher mark is always better work, and NaN
// stands for a mark that is left out. docs/methods/fuzzy.md has the formulas.
package fuzzy

// Package irt calibrates items by marginal maximum likelihood: Rasch, 2PL, 3PL
// and 4PL for right or wrong answers, and PCM and GPCM for partial credit.
//
// Ability is integrated out on 61 points from −6 to 6. One pass over the
// students gives the likelihood and the expected counts of Bock and Aitkin's
// (1981) EM. The counts give the gradient, and a quasi-Newton search that starts
// from EM's own step finds the maximum in a few passes.
//
// Answers may be missing for any reason that depends only on other answers, as
// in booklets and adaptive tests. The formulas are in docs/methods/calibration.md.
package irt

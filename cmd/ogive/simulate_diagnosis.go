package main

import (
	"fmt"
	"io"
	"os"

	"github.com/ogive/ogive/classroom/simulation"
	"github.com/ogive/ogive/engine/bayesnet"
)

type simulateDiagnosisCommand struct {
	Banks       string             `arg:"" help:"A JSON file of banks and students."`
	Kind        string             `help:"Use only the banks of this kind."`
	Selection   bayesnet.Selection `default:"information" enum:"information,conditional,random" help:"How the next question is chosen: ${enum}."`
	Length      int                `default:"60" help:"The most questions for one student."`
	Independent bool               `help:"Replace the file's students with ones who know each concept by the toss of a coin."`
	Seed        uint64             `default:"1" help:"The seed of the random draws."`
	Output
}

func (cmd simulateDiagnosisCommand) Run(c console) error {
	data, err := os.ReadFile(cmd.Banks)
	if err != nil {
		return err
	}
	result, err := simulation.Diagnose(data, simulation.DiagnosisOptions{
		Kind: cmd.Kind, Rules: bayesnet.Rules{Selection: cmd.Selection, MaxLength: cmd.Length}, Independent: cmd.Independent, Seed: cmd.Seed,
	})
	if err != nil {
		return inFile(cmd.Banks, err)
	}
	return cmd.print(c, result, func(w io.Writer) {
		fmt.Fprintf(w, "Students\t%d\nConcepts right\t%.1f%%\nConcepts wrong\t%.1f%%\nConcepts undecided\t%.1f%%\nMean questions\t%.1f\n",
			result.Students, result.RightPct, result.WrongPct, result.OpenPct, result.MeanQuestions)
	})
}

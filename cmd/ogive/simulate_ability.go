package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/ogive/ogive/classroom/simulation"
	"github.com/ogive/ogive/engine/cat"
)

type simulateAbilityCommand struct {
	Bank        string  `arg:"" help:"A sheet with the columns item, a, b, c and s."`
	Students    int     `default:"1000" help:"How many students take the test."`
	Length      int     `default:"20" help:"The most questions for one student."`
	MinLength   int     `default:"5" help:"The fewest questions before --target-se may end the test."`
	TargetSE    float64 `name:"target-se" help:"End the test once the standard error is this small."`
	MaxExposure float64 `default:"1" help:"The largest share of students who may see one item."`
	Seed        uint64  `default:"1" help:"The seed of the random draws."`
	Output
}

func (cmd simulateAbilityCommand) Run(ctx context.Context, c console) error {
	options := simulation.AbilityOptions{
		Students: cmd.Students, MaxExposure: cmd.MaxExposure, Seed: cmd.Seed,
		Rules: cat.Rules{MinLength: cmd.MinLength, MaxLength: cmd.Length, TargetSE: cmd.TargetSE},
	}
	if err := options.Check(); err != nil {
		return err
	}
	data, err := os.ReadFile(cmd.Bank)
	if err != nil {
		return err
	}
	bank, err := simulation.AbilityBank(data)
	if err != nil {
		return inFile(cmd.Bank, err)
	}
	result, err := simulation.MeasureAbility(ctx, bank, options)
	if err != nil {
		return err
	}
	if result.MaxExposure > cmd.MaxExposure+1e-9 {
		fmt.Fprintln(c.log, "There are too few items or students to keep to --max-exposure.")
	}
	return cmd.print(c, result, func(w io.Writer) {
		fmt.Fprintf(w, "Students\t%d\nRMSE of ability\t%.3f\nBias\t%.3f\nMean standard error\t%.3f\nMean length\t%.1f\nLargest exposure\t%.3f\nItems used\t%d\n",
			result.Students, result.RMSE, result.Bias, result.MeanSE, result.MeanLength, result.MaxExposure, result.ItemsUsed)
	})
}

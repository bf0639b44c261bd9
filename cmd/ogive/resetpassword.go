package main

import (
	"context"
	"fmt"

	"github.com/ogive/ogive/school"
)

type resetPasswordCommand struct {
	Username string `arg:"" help:"The account's username."`
	Storage
}

func (cmd resetPasswordCommand) Run(ctx context.Context, c console) error {
	return cmd.withExistingSchool(ctx, func(s *school.School) error {
		password, err := s.Access.ResetPassword(ctx, cmd.Username)
		if err != nil {
			return err
		}
		fmt.Fprintf(c.log, "%s has been signed out everywhere. The new password is:\n", cmd.Username)
		fmt.Fprintln(c.out, password)
		return nil
	})
}

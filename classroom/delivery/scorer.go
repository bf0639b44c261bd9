package delivery

import "context"

// Scorer returns what gives the outcome of any responses to a pool, in memory.
// It lets a test build millions of answers that agree with their attempts.
func (s *Service) Scorer(ctx context.Context, poolID int64) (func([]Response) Outcome, error) {
	pool, err := s.pool(ctx, poolID)
	return func(responses []Response) Outcome { return pool.replay(Outcome{}, responses).outcome() }, err
}

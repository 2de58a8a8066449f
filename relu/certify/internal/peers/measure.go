package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu"
)

// A task is a network whose sup error is known, exactly or to many digits.
type task struct {
	name, file string
	net        relu.Network
	target     expr.Expr
	box        exact.Box
	error      exact.Rat
}

// A tool makes the command that should establish a bound for a task.
type tool struct {
	name   string
	encode func(b *bench, t task, bound exact.Rat) (*job, error) // nil if the tool cannot take the task
}

// A job is a command, and the way to read its answer.
type job struct {
	args        []string
	established func(output string) bool
	preparation time.Duration // counted as the tool's own time
}

// A timing is the outcome of a job.
type timing struct {
	cpu, wall, preparation     time.Duration
	ran, timedOut, established bool
}

func (t timing) String() string {
	switch {
	case !t.ran:
		return "–"
	case t.timedOut:
		return "TO"
	case !t.established:
		return "?"
	case t.preparation > 0:
		return formatTime(t.cpu) + " + " + formatTime(t.preparation)
	}
	return formatTime(t.cpu)
}

// measure times a tool on a bound, and then runs the control.
func (b *bench) measure(with tool, t task, bound exact.Rat) (timing, error) {
	j, err := with.encode(b, t, bound)
	if j == nil || err != nil {
		return timing{}, err
	}
	best, err := b.fastest(j)
	if !best.established || err != nil {
		return best, err
	}
	if j, err = with.encode(b, t, t.error.Mul(exact.Frac(99, 100))); err != nil {
		return best, err
	}
	control, err := b.time(j)
	if b.controls++; control.established {
		return best, fmt.Errorf("%s has established a bound for %s that is 1%% too small", with.name, t.name)
	}
	return best, err
}

// fastest repeats a quick job, and returns its least times.
func (b *bench) fastest(j *job) (timing, error) {
	const mostRuns, enough = 9, 300 * time.Millisecond
	best, err := b.time(j)
	for runs := 1; err == nil && best.established && runs < mostRuns && time.Duration(runs)*best.cpu < enough; runs++ {
		var next timing
		next, err = b.time(j)
		best.cpu, best.wall = min(best.cpu, next.cpu), min(best.wall, next.wall)
	}
	return best, err
}

func (b *bench) time(j *job) (timing, error) {
	ctx, cancel := context.WithTimeout(context.Background(), b.timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, j.args[0], j.args[1:]...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1") // or SCIP's idle threads count
	start := time.Now()
	out, err := cmd.Output()
	if err != nil && ctx.Err() == nil && !errors.As(err, new(*exec.ExitError)) {
		return timing{}, err
	}
	return timing{
		cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), wall: time.Since(start), preparation: j.preparation,
		ran: true, timedOut: ctx.Err() != nil, established: ctx.Err() == nil && j.established(string(out)),
	}, nil
}

// write saves an input file, and returns its path.
func (b *bench) write(name, text string) (string, error) {
	return b.path(name), os.WriteFile(b.path(name), []byte(text), 0o600)
}

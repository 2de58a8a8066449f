// Peers times relucert beside z3, Sollya, SCIP, Arb and GMP, and prints Markdown tables.
//
// Run it from the root of the repository, with the peers on PATH:
//
//	go run ./relu/certify/internal/peers -timeout 5s
//
// Every tool that establishes a bound is also given one that is 1% too small. If
// it establishes that too, the run fails.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	timeout := flag.Duration("timeout", 5*time.Second, "time limit for one run of one tool")
	only := flag.String("only", "", "take only the rows whose name matches this `regexp`, such as square, gauss or arb")
	flag.Parse()
	if err := run(*timeout, *only); err != nil {
		log.Fatal(err)
	}
}

func run(timeout time.Duration, only string) error {
	filter, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "relucert-peers")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	b := &bench{dir: dir, timeout: timeout, filter: filter}
	if _, err := output("go", "build", "-o", b.path("relucert"), "./cmd/relucert"); err != nil {
		return err
	}

	fmt.Printf("CPU time of the whole process. `TO` is a time-out after %v, `–` was not run, and `?` is no answer.\n", timeout)
	fmt.Println("SCIP computes in floating point, with no guarantee.")
	for _, table := range []func() error{b.lectureTable, b.trainedTable, b.arithmeticTable, b.evaluationTable} {
		if err := table(); err != nil {
			return err
		}
	}
	fmt.Printf("\nControl: in %d runs with a bound 1%% too small, no tool established it.\n", b.controls)
	return nil
}

// A bench is one run of the comparison.
type bench struct {
	dir      string // for the tools' input files
	timeout  time.Duration
	filter   *regexp.Regexp
	controls int
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// output runs a program to its end.
func output(name string, args ...string) (string, error) {
	out, err := exec.Command(name, args...).Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return "", fmt.Errorf("%s: %w\n%s", name, err, exit.Stderr)
	}
	return string(out), err
}

func printHead(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func formatTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

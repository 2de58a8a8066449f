package main

import (
	"fmt"
	"regexp"
	"strconv"
)

// A library is a C library, with a program that does the work of a Go benchmark.
// Both name their results row/column or column/row.
type library struct {
	name, title   string
	compile       []string // the arguments of cc
	benchmark, in string
	rows, columns []string
}

func (b *bench) arithmeticTable() error {
	return b.libraryTable(library{
		name: "arb", title: "Interval arithmetic by bits: nanoseconds, relucert / Arb",
		compile:   []string{"interval/testdata/arb.c", "-lflint-arb", "-lflint", "-lgmp"},
		benchmark: "AgainstArb", in: "./interval",
		rows: []string{"53", "128", "1024"}, columns: []string{"add", "mul", "exp", "log", "sin"},
	})
}

func (b *bench) evaluationTable() error {
	return b.libraryTable(library{
		name: "gmp", title: "Exact evaluation of the square network: nanoseconds, relucert / GMP",
		compile:   []string{"relu/approx/testdata/gmp.c", "-lgmp"},
		benchmark: "EvalSquare", in: "./relu/approx",
		rows: []string{"n=20", "n=1000"}, columns: []string{"x=three-eighths", "x=long-dyadic", "x=one-third"},
	})
}

func (b *bench) libraryTable(l library) error {
	if !b.filter.MatchString(l.name) {
		return nil
	}
	if _, err := output("cc", append([]string{"-O2", "-o", b.path(l.name)}, l.compile...)...); err != nil {
		return err
	}
	theirs, err := output(b.path(l.name))
	if err != nil {
		return err
	}
	ours, err := output("go", "test", "-run", "^$", "-bench", l.benchmark, "-benchtime", "0.2s", "-cpu", "1", l.in)
	if err != nil {
		return err
	}
	printHead(l.title, append([]string{""}, l.columns...)...)
	for _, row := range l.rows {
		cells := []string{row}
		for _, column := range l.columns {
			cells = append(cells, nanoseconds(ours, row, column)+" / "+nanoseconds(theirs, row, column))
		}
		printRow(cells...)
	}
	return nil
}

// nanoseconds finds one time in the output of a benchmark.
func nanoseconds(benchmarks, row, column string) string {
	match := regexp.MustCompile(`/(?:` + row + `/` + column + `|` + column + `/` + row + `)\s+\d+\s+(\S+) ns/op`).FindStringSubmatch(benchmarks)
	if match == nil {
		return "?"
	}
	ns, _ := strconv.ParseFloat(match[1], 64)
	return fmt.Sprintf("%.0f", ns)
}

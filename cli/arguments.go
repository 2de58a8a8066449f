package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// normalized rewrites a command's arguments for the parser, which knows no
// lemma's [parameters], and ends a list of files at the first flag. The flags
// come first, each joined to its value, and the other arguments follow.
func normalized(grammar *kong.Application, args []string) ([]string, error) {
	known := flagsOf(grammar, args[0])
	if known == nil {
		return args, nil
	}
	flags, others := []string{args[0]}, []string{"--"}
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		name, value, hasValue := strings.Cut(rest[0], "=")
		flag := known[name]
		switch {
		case rest[0] == "--":
			return slices.Concat(flags, others, rest[1:]), nil
		case name == "-" || !strings.HasPrefix(name, "-"):
			others = append(others, rest[0])
			continue
		case flag == nil && known["--set"] == nil || flag != nil && flag.IsBool():
			flags = append(flags, rest[0])
			continue
		}
		// A value may start with a minus, but is not the next flag.
		if !hasValue && len(rest) > 1 && known[rest[1]] == nil {
			rest = rest[1:]
			value = rest[0]
		} else if !hasValue && flag != nil {
			return nil, fmt.Errorf("%s needs a value", name)
		}
		if flag == nil {
			flags = append(flags, "--set="+strings.TrimLeft(name, "-")+"="+value)
		} else {
			flags = append(flags, "--"+flag.Name+"="+value)
		}
	}
	return append(flags, others...), nil
}

// flagsOf returns a command's flags by their spellings, or nil if it is no command.
func flagsOf(grammar *kong.Application, command string) map[string]*kong.Flag {
	i := slices.IndexFunc(grammar.Children, func(node *kong.Node) bool { return node.Name == command })
	if i < 0 {
		return nil
	}
	known := map[string]*kong.Flag{}
	for _, flag := range slices.Concat(grammar.Children[i].AllFlags(false)...) {
		known["--"+flag.Name], known["-"+string(flag.Short)] = flag, flag
		for _, alias := range flag.Aliases {
			known["--"+alias] = flag
		}
	}
	return known
}

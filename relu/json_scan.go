package relu

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A scanner reads JSON token by token. Unlike encoding/json it sees duplicate
// keys, knows the place of every fault, and allocates nothing per number.
type scanner struct {
	text string
	pos  int // after an error, the place of the fault
}

var errCutOff = errors.New("the file ends too early; it was cut off")

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.pos < len(s.text); s.pos++ {
		if c := s.text[s.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// skip consumes c if it comes next.
func (s *scanner) skip(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// word returns the bare number or name that comes next, without consuming it.
func (s *scanner) word() string {
	end := s.pos
	for ; end < len(s.text); end++ {
		c := s.text[end]
		if letter := c | 0x20; (c < '0' || c > '9') && (letter < 'a' || letter > 'z') && c != '.' && c != '-' && c != '+' {
			break
		}
	}
	return s.text[s.pos:end]
}

// expected returns the error that something else than want comes next.
func (s *scanner) expected(want string) error {
	c := s.peek()
	found := s.word()
	switch {
	case s.pos == len(s.text):
		return errCutOff
	case c == 0:
		return errors.New("found a zero byte; save the file as UTF-8 text")
	case c == '\'' || strings.HasPrefix(s.text[s.pos:], "“"):
		return errors.New(`JSON needs straight double quotes ("); in Python, write the file with json.dump`)
	case c == '#' || strings.HasPrefix(s.text[s.pos:], "//") || strings.HasPrefix(s.text[s.pos:], "/*"):
		return errors.New("JSON has no comments; remove this one")
	case found == "":
		r, _ := utf8.DecodeRuneInString(s.text[s.pos:])
		found = string(r)
	}
	return fmt.Errorf("expected %s, found %.40q", want, found)
}

// quoted reads a string.
func (s *scanner) quoted(what string) (string, error) {
	if s.peek() != '"' {
		return "", s.expected(what)
	}
	escaped := false
	for end := s.pos + 1; end < len(s.text); end++ {
		switch s.text[end] {
		case '\\':
			escaped = true
			end++
		case '\n':
			return "", errors.New("this string has no closing quote")
		case '"':
			token := s.text[s.pos : end+1]
			s.pos = end + 1
			if escaped {
				return unescape(token)
			}
			return token[1 : len(token)-1], nil
		}
	}
	s.pos = len(s.text)
	return "", errCutOff
}

func unescape(token string) (value string, err error) {
	err = json.Unmarshal([]byte(token), &value)
	return value, err
}

// sequence reads items between two brackets, such as "[]".
func (s *scanner) sequence(brackets, what string, item func() error) error {
	if !s.skip(brackets[0]) {
		return s.expected(what)
	}
	if s.skip(brackets[1]) {
		return nil
	}
	for {
		if err := item(); err != nil {
			return err
		}
		switch {
		case s.skip(','):
			if s.peek() == brackets[1] {
				return fmt.Errorf("remove the comma before this %c", brackets[1])
			}
		case s.skip(brackets[1]):
			return nil
		default:
			return s.expected("a comma or " + brackets[1:])
		}
	}
}

// object reads an object that has each of the keys at most once, and no other.
func (s *scanner) object(what string, keys []string, value func(key string) error) error {
	seen := 0
	return s.sequence("{}", what, func() error {
		s.peek()
		start := s.pos
		key, err := s.quoted("a key in double quotes")
		if err != nil {
			return err
		}
		i := slices.Index(keys, key)
		switch {
		case i < 0:
			s.pos = start
			return fmt.Errorf(`unknown key %.40q; the keys here are "%s"`, key, strings.Join(keys, `", "`))
		case seen&(1<<i) != 0:
			s.pos = start
			return fmt.Errorf("duplicate key %q", key)
		case !s.skip(':'):
			return s.expected("a colon")
		}
		seen |= 1 << i
		return value(key)
	})
}

// valueOf returns a scanner at the value of the first key of that name, at any
// depth, and whether there is one.
func (s scanner) valueOf(key string) (scanner, bool) {
	for {
		i := strings.IndexByte(s.text[s.pos:], '"')
		if i < 0 {
			return s, false
		}
		s.pos += i
		name, err := s.quoted("")
		if err != nil || name == key && s.skip(':') {
			return s, err == nil
		}
	}
}

// place names the current position.
func (s *scanner) place() string {
	before := s.text[:s.pos]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}

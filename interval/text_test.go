package interval_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval"
)

func TestFormat(t *testing.T) {
	for _, c := range []struct{ number, down, up string }{
		{"0", "0", "0"},
		{"0.1", "0.1", "0.1"},
		{"-1/3", "-0.334", "-0.333"},
		{"999.5", "999", "1000"},
		{"123456", "123000", "124000"},
		{"1234567", "1.23e6", "1.24e6"},
		{"0.00012345", "0.000123", "0.000124"},
		{"0.00009999", "9.99e-5", "0.0001"},
		{"1e-5000", "1e-5000", "1e-5000"},
		{"25e5000", "2.5e5001", "2.5e5001"},
		{"2^-1000000", "1.01e-301030", "1.02e-301030"},
		{"2^1000000", "9.9e301029", "9.91e301029"},
	} {
		r := exact.MustParse(c.number)
		assert.Equal(t, c.down, interval.FormatDown(r, 3))
		assert.Equal(t, c.up, interval.FormatUp(r, 3))
	}
	assert.Equal(t, "inf", interval.FormatUp(exact.Pow2(5e8), 3))
	assert.Equal(t, "0", interval.FormatDown(exact.Pow2(-5e8), 3))
	for _, k := range []int{-1<<24 - 1, -1 << 24, 1<<24 - 1} {
		assert.Contains(t, interval.FormatUp(exact.Pow2(k), 3), "505044")
	}
}

func TestFormatRoundsOutwardByAtMostOneDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := exact.Frac(int(rapid.Int32().Draw(t, "p")), rapid.IntRange(1, 1000).Draw(t, "q")).Shift(rapid.IntRange(-9000, 9000).Draw(t, "exp"))
		digits := rapid.IntRange(1, 60).Draw(t, "digits")
		text := interval.FormatUp(r, digits)
		lo, hi := exact.MustParse(interval.FormatDown(r, digits)), exact.MustParse(text)
		require.True(t, lo.Cmp(r) <= 0 && r.Cmp(hi) <= 0)
		require.True(t, hi.Sub(lo).Cmp(r.Abs().Mul(exact.Int(10).Pow(1-digits))) <= 0)
		mantissa, _, _ := strings.Cut(strings.Replace(text, ".", "", 1), "e")
		require.LessOrEqual(t, len(strings.Trim(mantissa, "-0")), digits)
		require.Equal(t, text, interval.FormatDown(hi, digits))
	})
}

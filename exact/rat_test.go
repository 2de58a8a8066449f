package exact_test

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// integers favours the sizes at which a Rat changes its representation.
func integers() *rapid.Generator[*big.Int] {
	return rapid.Custom(func(t *rapid.T) *big.Int {
		n := big.NewInt(rapid.SampledFrom([]int64{0, 1, -1, 3, -15}).Draw(t, "top"))
		n.Lsh(n, rapid.SampledFrom([]uint{0, 30, 31, 32, 59, 61, 62, 63, 64, 130}).Draw(t, "bits"))
		n.Add(n, big.NewInt(rapid.OneOf(rapid.Int64Range(-9, 9), rapid.Int64()).Draw(t, "low")))
		return n.Mul(n, big.NewInt(rapid.SampledFrom([]int64{1, 1, 3, 35}).Draw(t, "factor")))
	})
}

func bigRats() *rapid.Generator[*big.Rat] {
	return rapid.Custom(func(t *rapid.T) *big.Rat {
		num, den := integers().Draw(t, "num"), integers().Draw(t, "den")
		if den.Sign() == 0 || rapid.Bool().Draw(t, "dyadic") {
			den.SetInt64(1)
		}
		shift := rapid.IntRange(-70, 70).Draw(t, "shift")
		return new(big.Rat).SetFrac(num.Lsh(num, uint(max(shift, 0))), den.Lsh(den, uint(max(-shift, 0))))
	})
}

func rats() *rapid.Generator[exact.Rat] { return rapid.Map(bigRats(), exact.FromBig) }

// same also requires the one form that Equal and AppendKey rely on.
func same(t require.TestingT, want *big.Rat, got exact.Rat) {
	require.Equal(t, want.RatString(), got.Big().RatString())
	require.True(t, exact.FromBig(want).Equal(got))
	require.Equal(t, exact.FromBig(want).AppendKey(nil), got.AppendKey(nil))
}

func TestArithmeticAgreesWithBigRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := rapid.SliceOfN(bigRats(), 3, 3).Draw(t, "pool")
		pool = append(pool, new(big.Rat).Sub(pool[0], pool[1]), new(big.Rat).Mul(pool[0], pool[2]))
		for _, a := range pool {
			for _, b := range pool {
				x, y := exact.FromBig(a), exact.FromBig(b)
				same(t, new(big.Rat).Add(a, b), x.Add(y))
				same(t, new(big.Rat).Sub(a, b), x.Sub(y))
				same(t, new(big.Rat).Mul(a, b), x.Mul(y))
				if b.Sign() != 0 {
					same(t, new(big.Rat).Quo(a, b), x.Quo(y))
				}
				require.Equal(t, a.Cmp(b), x.Cmp(y))
				require.Equal(t, a.Cmp(b) == 0, x.Equal(y))
				require.Equal(t, a.Cmp(b) == 0, string(x.AppendKey(nil)) == string(y.AppendKey(nil)))
				same(t, a, x)
				same(t, b, y)
			}
		}
	})
}

func TestFunctionsOfOneNumberAgreeWithBigRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, a := range rapid.SliceOfN(bigRats(), 10, 10).Draw(t, "a") {
			x := exact.FromBig(a)
			same(t, new(big.Rat).Abs(a), x.Abs())
			same(t, new(big.Rat).Mul(a, new(big.Rat).Mul(a, a)), x.Pow(3))
			same(t, new(big.Rat).SetInt(new(big.Int).Div(a.Num(), a.Denom())), x.Floor())
			same(t, a, exact.MustParse(x.String()))
			require.Equal(t, a.IsInt(), x.IsInt())
			require.Equal(t, a.IsInt(), x.Ceil().Equal(x.Floor()))
			if n, ok := x.Int(); ok {
				same(t, a, exact.Int(n))
			}
			if !x.IsZero() {
				require.Equal(t, -1, exact.Pow2(x.Log2()-1).Cmp(x.Abs()))
				require.Equal(t, 1, exact.Pow2(x.Log2()+1).Cmp(x.Abs()))
			}
			x = x.Shift(rapid.SampledFrom([]int{0, -1080, -1020, 1000}).Draw(t, "shift"))
			want, _ := x.Big().Float64()
			wantExact := !math.IsInf(want, 0) && new(big.Rat).SetFloat64(want).Cmp(x.Big()) == 0
			got, gotExact := x.Float64()
			require.Equal(t, math.Float64bits(want), math.Float64bits(got))
			require.Equal(t, wantExact, gotExact)
		}
	})
}

func TestRoundUpGivesAShortNumberJustAbove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, bits := rats().Draw(t, "x"), rapid.IntRange(1, 70).Draw(t, "bits")
		up, step := x.RoundUp(bits), exact.Pow2(x.Log2()-bits)
		require.True(t, up.Quo(step).IsInt())
		require.True(t, up.Cmp(x) >= 0 && up.Sub(step).Cmp(x) < 0)
	})
}

func TestFromFloat64IsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.Float64().Draw(t, "f")
		same(t, new(big.Rat).SetFloat64(f), exact.FromFloat64(f))
	})
	assert.Panics(t, func() { exact.FromFloat64(math.NaN()) })
}

func TestNoBigNumberIsShared(t *testing.T) {
	m := new(big.Int).Lsh(big.NewInt(1), 100)
	x := exact.Dyadic(m.Add(m, big.NewInt(1)), -3)
	want := x.String()
	m.SetInt64(7)
	p, q, _ := x.Parts()
	p.SetInt64(7)
	q.SetInt64(7)
	x.Big().SetInt64(7)
	assert.Equal(t, want, x.String())
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"010": "10", "010/3": "10/3", "+1": "1", "-0.1": "-1/10", "1E-3": "1/1000", ".5": "1/2", "5.": "5",
		"  − 1 / 8  ": "-1/8", "2^-42": "2^-42", "-2^2": "-4", "2**(-3)": "1/8", "-3*2^-2000": "-3*2^-2000",
		"1.5×10^3": "1500", "0^0": "1", "-0": "0", "11*2^-20": "11*2^-20", "-2^-17": "-2^-17",
	} {
		x, err := exact.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, x.String(), text)
	}
	assert.Equal(t, 1, exact.MustParse("0.100000000000000006").Cmp(exact.FromFloat64(0.1)))
}

func TestParseNamesTheCause(t *testing.T) {
	for cause, texts := range map[string][]string{
		"not a number":    {"", "NaN", "inf", "0x10", "1_000", "1,5", "1 2", "--1", "1/", "2^0.5", "1e", ".", "1.2.3", "2^3^2"},
		"long powers":     {"3^600000/7^330000", "3^600000/3^599999", "0*3^600000", "3^600000*0", "1e300000^0"},
		"divides by zero": {"1/0", "0^-1"},
		"past the limit":  {"2^999999999999", "1e1000000", "1e-999999999", "3^2000000", strings.Repeat("9", 400000)},
	} {
		for _, text := range texts {
			_, err := exact.Parse(text)
			assert.ErrorContains(t, err, cause, text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"-3*2^-20", "1e-30", "7/3", "0.1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := exact.Parse(text); err == nil && x.Bits()+max(x.Log2(), -x.Log2()) < 1<<14 {
			require.True(t, x.Equal(exact.MustParse(x.String())))
		}
	})
}

func BenchmarkMulAdd(b *testing.B) {
	for name, text := range map[string]string{"dyadic": "12345/1024", "fraction": "12345/1001", "256-bit": "3^161*2^-256"} {
		x := exact.MustParse(text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				x.Mul(x).Add(x)
			}
		})
	}
}

func TestLongNumbersReadBack(t *testing.T) {
	// Three stages of the product network at n = 100,000 give values of this length.
	const length = 300_000
	odd := exact.Pow2(length).Sub(exact.Int(3))
	for _, x := range []exact.Rat{
		odd.Shift(-2 * length), odd.Quo(exact.Int(-21)).Shift(-length),
		exact.Pow2(exact.MaxBits), exact.Pow2(-exact.MaxBits), exact.Frac(1, 3).Shift(2 - exact.MaxBits),
	} {
		back, err := exact.Parse(x.String())
		require.NoError(t, err)
		assert.True(t, back.Equal(x))
	}
}

func TestExponentsAreNeverCutOff(t *testing.T) {
	x := exact.Pow2(1 << 20).Pow(1 << 12)
	if strconv.IntSize == 32 {
		assert.Panics(t, func() { x.Cmp(exact.Int(2)) })
		assert.Panics(t, func() { x.Add(exact.Int(1)) })
		assert.Panics(t, func() { _ = x.String() })
		return
	}
	assert.Equal(t, 1, x.Cmp(exact.Int(2)))
	assert.Equal(t, "2^4294967296", x.String())
}

package interval

// PowInt encloses xⁿ.
func (x Float) PowInt(n int) Float { return x.Interval(floatPrec).PowInt(n).Float() }

// Pow encloses x^y.
func (x Float) Pow(y Float) Float { return x.Interval(floatPrec).Pow(y.Interval(floatPrec)).Float() }

// Exp is [Interval.Exp] in float64.
func (x Float) Exp() Float { return x.Interval(floatPrec).Exp().Float() }

// Log is [Interval.Log] in float64.
func (x Float) Log() Float { return x.Interval(floatPrec).Log().Float() }

// Log2 is [Interval.Log2] in float64.
func (x Float) Log2() Float { return x.Interval(floatPrec).Log2().Float() }

// Sin is [Interval.Sin] in float64.
func (x Float) Sin() Float { return x.Interval(floatPrec).Sin().Float() }

// Cos is [Interval.Cos] in float64.
func (x Float) Cos() Float { return x.Interval(floatPrec).Cos().Float() }

// Tan is [Interval.Tan] in float64.
func (x Float) Tan() Float { return x.Interval(floatPrec).Tan().Float() }

// Sinh is [Interval.Sinh] in float64.
func (x Float) Sinh() Float { return x.Interval(floatPrec).Sinh().Float() }

// Cosh is [Interval.Cosh] in float64.
func (x Float) Cosh() Float { return x.Interval(floatPrec).Cosh().Float() }

// Tanh is [Interval.Tanh] in float64.
func (x Float) Tanh() Float { return x.Interval(floatPrec).Tanh().Float() }

// Atan is [Interval.Atan] in float64.
func (x Float) Atan() Float { return x.Interval(floatPrec).Atan().Float() }

// Erf is [Interval.Erf] in float64.
func (x Float) Erf() Float { return x.Interval(floatPrec).Erf().Float() }

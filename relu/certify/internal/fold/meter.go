package fold

import "context"

// A sweep that need not persist gives up at any of these.
const (
	maxWaste = 2000    // steps of work since the last merge, beyond the work before it
	maxList  = 64      // entries of one track in one state
	maxBits  = 1 << 13 // the size of a vertex
)

// A meter counts work, and decides when to give up.
type meter struct {
	Options
	ctx   context.Context
	spent int64

	// In a network that folds, every few cuts are followed by a merge.
	patience, barren int   // steps that may, and that did, add states since then
	allowance, waste int64 // work that may be, and that was, done since then
}

// restart begins a sweep in dim dimensions.
func (m *meter) restart(dim int) {
	m.patience, m.barren = 2*dim+4, 0
	m.allowance, m.waste = maxWaste, 0
}

func (m *meter) charge(steps int64) error {
	if m.spent += steps; m.Steps > 0 && m.spent > m.Steps {
		return ErrBudget
	}
	return m.ctx.Err()
}

// made charges for new states. Cuts along parallel kinks are promising, because
// they are what a fold looks like, and training does not produce them.
func (m *meter) made(states []*state, promising bool) error {
	var steps int64
	for _, st := range states {
		vectors, words := st.size()+len(st.pending)+2*len(st.region.vertices), int64(st.region.bits()/32)
		steps += 1 + int64(vectors*(st.region.dim()+1))*(1+2*words+words*words/64)/4
	}
	if !promising {
		m.waste += steps
	}
	if m.waste > m.allowance && !m.Persist {
		return ErrNoMerge
	}
	return m.charge(steps)
}

// stepped takes note that some states were cut into parts, which then merged.
func (m *meter) stepped(before, parts int, after []*state) error {
	if 4*len(after) <= 3*parts {
		m.barren, m.waste, m.allowance = 0, 0, maxWaste+m.spent
	} else if len(after) > before {
		m.barren++
	}
	hopeless := m.barren > m.patience
	for _, st := range after {
		hopeless = hopeless || st.region.bits() > maxBits
		for _, list := range st.lists {
			hopeless = hopeless || len(list) > maxList
		}
	}
	if hopeless && !m.Persist {
		return ErrNoMerge
	}
	return nil
}

package feature

// measure says how marks become a feature's number.
type measure struct {
	of        *probe
	read      func(*File) Value
	statistic Statistic
	// counted picks the marks that the feature points at. Nil picks all.
	counted func(*File, mark) bool
	// pool gives a project's value. Nil adds up the files' counts and totals.
	pool func(*Feature, *Pool) Value
	// spread is set where pool needs each file's histogram.
	spread bool
}

func ratio(count, total int) Value {
	if total == 0 {
		return Value{}
	}
	return Value{Value: float64(count) / float64(total), Count: count, Total: total, Known: true}
}

func whole(count int) Value { return Value{Value: float64(count), Count: count, Known: true} }

func nonZero(_ *File, m mark) bool { return m.value != 0 }

// count is the number of marks.
func count(p *probe) measure {
	return measure{of: p, read: func(f *File) Value { return whole(f.histogram(p).n) }}
}

// perCodeLine is the sum of the marks' values over the code lines.
func perCodeLine(p *probe) measure {
	return measure{of: p, counted: nonZero, read: func(f *File) Value { return ratio(f.histogram(p).sum, f.CodeLines()) }}
}

// mean is that of the marks' values.
func mean(p *probe) measure {
	return measure{of: p, statistic: Mean, read: func(f *File) Value { return ratio(f.histogram(p).sum, f.histogram(p).n) }}
}

// share is that of the marks whose value is 1 and not 0. At 0% it points at the places that it looked at.
func share(p *probe) measure {
	m := measure{of: p, read: mean(p).read}
	m.counted = func(f *File, m mark) bool { return m.value != 0 || f.histogram(p).sum == 0 }
	return m
}

func quantile(p *probe, statistic Statistic, q float64) measure {
	return measure{
		of: p, statistic: statistic, spread: true,
		read: func(f *File) Value { return f.spread(p).quantile(q) },
		pool: func(f *Feature, pool *Pool) Value {
			var all histogram
			for _, file := range pool.files {
				for _, b := range file.spreads[f.measure.of] {
					all.add(int64(b.value), b.count)
				}
			}
			return all.spread().quantile(q)
		},
	}
}

func p80(p *probe) measure { return quantile(p, P80, 0.8) }

func maximum(p *probe) measure {
	m := quantile(p, Maximum, 1)
	m.counted = func(f *File, m mark) bool {
		s := f.spread(p)
		return m.value == int64(s[len(s)-1].value) && m.value > 0
	}
	return m
}

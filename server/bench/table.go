//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// header starts a Markdown table, which goes into the docs as it is.
func header(columns ...string) {
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// atLeast and atMost show a figure with its target, unless that is 0.
func (b *bench) atLeast(figure, target float64, unit string) string {
	return b.judge(figure >= target, "at least", figure, target, unit)
}

func (b *bench) atMost(figure, target float64, unit string) string {
	return b.judge(figure <= target, "at most", figure, target, unit)
}

func (b *bench) judge(met bool, bound string, figure, target float64, unit string) string {
	if target == 0 {
		return digits(figure) + unit
	}
	if !met {
		b.missed++
		bound = "**missed**: " + bound
	}
	return fmt.Sprintf("%s%s (%s %g%s)", digits(figure), unit, bound, target, unit)
}

// digits gives about three significant ones.
func digits(figure float64) string {
	switch {
	case figure >= 100:
		return fmt.Sprintf("%.0f", figure)
	case figure >= 10:
		return fmt.Sprintf("%.1f", figure)
	}
	return fmt.Sprintf("%.2f", figure)
}

func span(d time.Duration) string {
	if d >= time.Second {
		return digits(d.Seconds()) + " s"
	}
	return digits(milliseconds(d)) + " ms"
}

func megabytes(size float64) string { return fmt.Sprintf("%.0f MB", size) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

type timings []time.Duration

func (t timings) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(t))[(len(t)*p+99)/100-1]
}

func (t timings) median() time.Duration { return t.percentile(50) }

package analysis_test

import (
	"testing"
	"time"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// BenchmarkFile says where a folder's time goes. The ratio to a bare parse is in the benchmark command.
func BenchmarkFile(b *testing.B) {
	corpus, _ := corpusPrograms(b)
	var parsing, all time.Duration
	for b.Loop() {
		for _, s := range corpus {
			start := time.Now()
			tree, _ := syntax.Parse(source.New(s.text))
			tree.Release()
			parsed := time.Now()
			File(s.text, Options{})
			parsing, all = parsing+parsed.Sub(start), all+time.Since(parsed)
		}
	}
	b.ReportMetric(all.Seconds()/parsing.Seconds(), "x-flat-parse")
}

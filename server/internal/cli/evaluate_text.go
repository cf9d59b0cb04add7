package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
	"github.com/traitlens/traitlens/server/internal/render"
)

// writeText leaves failed writes to standard output, which remembers them.
func (e *evaluation) writeText(out io.Writer, importances bool) {
	w := textWriter{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	defer func() { _ = w.Flush() }()
	first := e.Results[0]
	w.line("%s, %s · %d folds by %s · %s · seed %d", render.Plural(first.Authors, "author"), render.Plural(first.Programs, "program"),
		e.Folds, first.Split, render.Plural(e.Repeats, "repeat"), e.Seed)
	w.line("The ratio is the RMSE over that of guessing the average. Brackets hold 95%% intervals.")
	if e.Warning != "" {
		w.line("\n%s", strings.ReplaceAll(e.Warning, ". ", ".\n"))
	}
	if e.ShuffledLabels {
		w.line("\nThe scores were shuffled among the authors, so there is no personality to find.")
	}
	for _, r := range e.Results {
		if r.Split == eval.ByFile {
			r.Recipe += ", on authors that it has seen"
		}
		w.accuracy(r.Recipe, &r.Accuracy, r.Permutation)
		if r.OneFile != nil {
			w.accuracy(r.Recipe+", from one file", r.OneFile, nil)
		}
		if importances {
			w.importances(r)
		}
		w.ablations(r)
	}
	if e.Comparison != nil {
		w.comparison(e.Comparison, e.Results)
	}
}

type textWriter struct{ *tabwriter.Writer }

func (w textWriter) line(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func (w textWriter) row(cells ...string) { w.line("  %s", strings.Join(cells, "\t")) }

func (w textWriter) accuracy(title string, a *model.Accuracy, test *eval.Permutation) {
	w.line("\n%s: %s guessing the average", render.Printable(title), a.Verdict())
	row := func(p string, cells ...string) {
		if test != nil {
			cells = append(cells, p)
		}
		w.row(cells...)
	}
	var p eval.Permutation
	if test != nil {
		p = *test
	}
	row("p", "", "RMSE", "average's", "ratio", "Pearson's r", "in 80% range")
	for _, t := range model.Traits {
		f := a.Traits[t]
		row(pValue(p.Traits[t]), render.TraitTitle(t), withInterval("%5.2f", f.RMSE, f.RMSEInterval), fmt.Sprintf("%5.2f", f.BaselineRMSE),
			withInterval("%.2f", f.Ratio, f.RatioInterval), withInterval("%+.2f", f.PCC, f.PCCInterval), render.Percent(f.Coverage))
	}
	row(pValue(p.P), "All traits", "", "", withInterval("%.2f", a.Ratio, a.RatioInterval), "", render.Percent(a.Coverage))
	if test != nil {
		w.line("  p is the chance of so low a ratio on shuffled labels, from %s.", render.Plural(test.Shuffles, "shuffle"))
	}
}

func withInterval(format string, value float64, interval model.Interval) string {
	bound := strings.Replace(format, "5", "", 1) // only the value is padded
	return fmt.Sprintf(format+" ["+bound+", "+bound+"]", value, interval[0], interval[1])
}

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

func (w textWriter) importances(r eval.Result) {
	if r.Importances == nil {
		w.line("\n  No importances: this model's score is not a sum over features. --ablation works for it.")
		return
	}
	for _, t := range model.Traits {
		w.line("\n  %s relies on", render.TraitTitle(t))
		for _, importance := range r.Importances[t] {
			name := importance.Feature
			if importance.NGram {
				name = strconv.Quote(name)
			}
			w.line("  %8s  %s", fmt.Sprintf("%.2g%%", min(100*importance.Share, 99)), render.Printable(name))
		}
		if len(r.Importances[t]) == 0 {
			w.line("    nothing")
		}
	}
}

func (w textWriter) ablations(r eval.Result) {
	if len(r.Ablations) == 0 {
		return
	}
	w.line("")
	w.row(append([]string{"Ratio without"}, ratioHeader()...)...)
	w.row(append([]string{"(nothing)"}, ratios(&r.Accuracy)...)...)
	for _, a := range r.Ablations {
		w.row(append([]string{a.Without}, ratios(&a.Accuracy)...)...)
	}
}

func ratioHeader() (cells []string) {
	for _, t := range model.Traits {
		cells = append(cells, render.TraitName(t))
	}
	return append(cells, "All")
}

func ratios(a *model.Accuracy) (cells []string) {
	for _, f := range a.Traits {
		cells = append(cells, fmt.Sprintf("%.2f", f.Ratio))
	}
	return append(cells, fmt.Sprintf("%.2f", a.Ratio))
}

func (w textWriter) comparison(c *eval.Comparison, results []eval.Result) {
	w.line("\nRanked by RMSE over traits and folds, with each trait's ratio")
	w.row(append([]string{"", "RMSE", "mean rank"}, ratioHeader()...)...)
	for _, rank := range c.Ranking {
		r := results[slices.IndexFunc(results, func(r eval.Result) bool { return r.Recipe == rank.Recipe })]
		w.row(append([]string{render.Printable(r.Recipe), fmt.Sprintf("%.2f", rank.RMSE), fmt.Sprintf("%.1f", rank.MeanRank)}, ratios(&r.Accuracy)...)...)
	}
	if c.F != nil {
		w.line("\nFriedman's test over the traits: Iman and Davenport's F(%g, %g) = %.2f, p %s.", c.Degrees[0], c.Degrees[1], *c.F, pValue(c.P))
	} else {
		w.line("\nFriedman's test over the traits: all rank the recipes alike, so F is infinite; exact p %s.", pValue(c.P))
	}
	differing := slices.DeleteFunc(slices.Clone(c.Pairs), func(p eval.Pair) bool { return p.P >= eval.Significance })
	w.line("Nemenyi's test at %g, Bonferroni-corrected: mean ranks must differ by %.2f, which %d of %s do.",
		eval.Significance, c.CriticalDifference, len(differing), render.Plural(len(c.Pairs), "pair"))
	for _, pair := range differing {
		w.row(render.Printable(pair.Recipes[0]+" and "+pair.Recipes[1]), "p "+pValue(pair.P))
	}
}

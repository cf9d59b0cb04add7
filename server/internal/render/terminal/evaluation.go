package terminal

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
	"github.com/traitlens/traitlens/server/internal/render/layout"
)

// WriteEvaluation lays an evaluation out in tables. It leaves failed writes to out, which must remember them.
func WriteEvaluation(out io.Writer, e *eval.Evaluation, importances bool) {
	_, _ = io.WriteString(out, Questionnaire(e.Questionnaire))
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
	for _, target := range a.Targets {
		t, f := target.Target, target.Value
		row(render.PValue(p.Targets.Of(t)), render.TraitTitle(t), layout.Padding(render.Fixed(f.RMSE, 2), 5)+render.WithInterval("%.2f", f.RMSE, f.RMSEInterval), fmt.Sprintf("%5.2f", f.BaselineRMSE),
			render.WithInterval("%.2f", f.Ratio, f.RatioInterval), render.WithInterval("%+.2f", f.PCC, f.PCCInterval), render.Percent(f.Coverage))
	}
	row(render.PValue(p.P), "All traits", "", "", render.WithInterval("%.2f", a.Ratio, a.RatioInterval), "", render.Percent(a.Coverage))
	if test != nil {
		w.line("  p is the chance of so low a ratio on shuffled labels, from %s.", render.Plural(test.Shuffles, "shuffle"))
	}
}

func (w textWriter) importances(r eval.Result) {
	if r.Importances == nil {
		w.line("\n  No importances: this model's score is not a sum over features. --ablation works for it.")
		return
	}
	for _, ranked := range r.Importances {
		w.line("\n  %s relies on", render.TraitTitle(ranked.Target))
		for _, importance := range ranked.Value {
			name := importance.Feature
			if importance.NGram {
				name = strconv.Quote(name)
			}
			w.line("  %8s  %s", fmt.Sprintf("%.2g%%", min(100*importance.Share, 99)), render.Printable(name))
		}
		if len(ranked.Value) == 0 {
			w.line("    nothing")
		}
	}
}

func (w textWriter) ablations(r eval.Result) {
	if len(r.Ablations) == 0 {
		return
	}
	w.line("")
	w.ratioHeadings(&r.Accuracy, "Ratio without")
	w.ratios(&r.Accuracy, "(nothing)")
	for _, a := range r.Ablations {
		w.ratios(&a.Accuracy, a.Without)
	}
}

func (w textWriter) ratioHeadings(a *model.Accuracy, first ...string) {
	headings, _ := render.Ratios(a)
	w.row(append(first, headings...)...)
}

func (w textWriter) ratios(a *model.Accuracy, first ...string) {
	_, cells := render.Ratios(a)
	w.row(append(first, cells...)...)
}

func (w textWriter) comparison(c *eval.Comparison, results []eval.Result) {
	w.line("\nRanked by RMSE over traits and folds, with each trait's ratio")
	w.ratioHeadings(&results[0].Accuracy, "", "RMSE", "mean rank")
	for _, rank := range c.Ranking {
		r := results[slices.IndexFunc(results, func(r eval.Result) bool { return r.Recipe == rank.Recipe })]
		w.ratios(&r.Accuracy, render.Printable(r.Recipe), fmt.Sprintf("%.2f", rank.RMSE), fmt.Sprintf("%.1f", rank.MeanRank))
	}
	if c.F != nil {
		w.line("\nFriedman's test over the traits: Iman and Davenport's F(%g, %g) = %.2f, p %s.", c.Degrees[0], c.Degrees[1], *c.F, render.PValue(c.P))
	} else {
		w.line("\nFriedman's test over the traits: all rank the recipes alike, so F is infinite; exact p %s.", render.PValue(c.P))
	}
	differing := slices.DeleteFunc(slices.Clone(c.Pairs), func(p eval.Pair) bool { return p.P >= eval.Significance })
	w.line("Nemenyi's test at %g, Bonferroni-corrected: mean ranks must differ by %.2f, which %d of %s do.",
		eval.Significance, c.CriticalDifference, len(differing), render.Plural(len(c.Pairs), "pair"))
	for _, pair := range differing {
		w.row(render.Printable(pair.Recipes[0]+" and "+pair.Recipes[1]), "p "+render.PValue(pair.P))
	}
}

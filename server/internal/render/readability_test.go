package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestOnlyAHardMethodsLensGivesReasons(t *testing.T) {
	tangle := strings.Repeat("if (f(g(h(x, a[x]), b[x] * c + 1), x) > c && x != c) { for (int y : d) c += f(g(y, c), a[b[x]]); }\n", 12)
	file := analysis.Program([]byte("class A {\nvoid rest() {\n\tstop();\n}\nvoid tangle() {\n" + tangle + "}\n}"))
	rest, tangled := file.Declarations[1], file.Declarations[2]
	students, unranked := profile.Profiler{Cohort: cohort.Students()}, profile.Profiler{Cohort: new(cohort.Cohort)}

	hard := regexp.MustCompile(`^harder to read than (9\d%|all).*: nested parentheses, \w+`)
	if got := MethodLens(students, tangled); !hard.MatchString(got) || !fits(got, LensWidth) {
		t.Errorf("a hard method has %q", got)
	}
	for _, got := range []string{MethodLens(students, rest), MethodLens(unranked, tangled)} {
		if strings.Contains(got, "to read") {
			t.Errorf("an easy or unranked method has %q", got)
		}
	}
	shallow := analysis.Program([]byte("class A {\nvoid run() {\n" + strings.Repeat("\tif (ok()) go();\n", 40) + "}\n}")).Declarations[1]
	if reasons := reasonsOf(students.Rate(shallow, 1), 3); reasons == "" || strings.Contains(reasons, "parentheses") {
		t.Errorf("calls in conditions give the reasons %q", reasons)
	}
	if r := NewReadability(unranked.File(file), 3); r != nil {
		t.Errorf("a cohort without readability gives %+v", r)
	}
}

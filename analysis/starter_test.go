package analysis_test

import (
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/styletest"
)

const handedOut = `import java.util.List;

/** A fox. */
class Fox {
    // In steps.
    int Max_age = 9;

    /** Grows older. */
    void age() {
        if (old()) {
            die();
        }
    }
}
`

func TestStarterCodeIsLeftOut(t *testing.T) {
	options := Options{Starter: NewStarter([]byte(handedOut))}
	relaid, err := restyleAs([]byte(strings.ReplaceAll(handedOut, "\n", "\r\n")), "brace-use=never brace-placement=next-line indentation=tab")
	if r := File(relaid, options); err != nil || r.Skipped == nil || r.Skipped.Kind != StarterCode {
		t.Errorf("with only its layout changed, it is skipped as %v (%v)", r.Skipped, err)
	}

	added := strings.Replace(handedOut, "    /** Grows", "    // Mine.\n    void hunt() { while (hungry()) eat(); }\n\n    /** Grows", 1)
	changed := strings.Replace(handedOut, "die();", "rest();", 1)
	for text, want := range map[string]map[string]string{
		added:   {"functions": "1", "loops": "1", "comment-ratio": "1/3", "imports": "0", "naming": "2/2", "brace-use": "0/1"},
		changed: {"functions": "1", "loops": "0", "comment-ratio": "0/7", "brace-use": "1/1"},
	} {
		d := Open([]byte(handedOut), options)
		d.Edit(source.Difference([]byte(handedOut), []byte(text)))
		for _, r := range []*Result{File([]byte(text), options), d.Result()} {
			for id, value := range want {
				if got := styletest.Describe(r, id, value); got != value {
					t.Errorf("%s is %s, want %s, in\n%s", id, got, value, text)
				}
			}
		}
	}
}

func TestAnImportIsHandedOutOnlyInItsOwnFile(t *testing.T) {
	options := Options{Starter: NewStarter([]byte(handedOut), []byte("import java.util.Map;\nclass Den { int size; }\n"))}
	fox := strings.Replace(handedOut, "die();", "rest();", 1)
	withMap := "import java.util.Map;\n" + fox
	d := Open([]byte(fox), options)
	for _, step := range []struct {
		text, imports string
		renamed       bool // which shows at the next reparse
	}{
		{withMap, "1", false},
		{strings.Replace(withMap, "class Fox", "class Wolf", 1), "2", true},
		{strings.Replace(fox, "class Fox", "class Wolf", 1), "1", false},
		{fox, "0", true},
	} {
		check := func(when string, r *Result) {
			if got := styletest.Describe(r, "imports", step.imports); got != step.imports {
				t.Errorf("%s there are %s imports, want %s, in\n%s", when, got, step.imports, step.text)
			}
		}
		check("on disk", File([]byte(step.text), options))
		if d.Edit(source.Difference(d.Text().Bytes(), []byte(step.text))); !step.renamed {
			check("at the keystroke", d.Result())
		}
		reparse := d.BeginReparse()
		reparse.Run()
		d.Commit(reparse)
		check("after a reparse", d.Result())
	}
}

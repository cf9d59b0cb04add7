package dataset

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/model"
)

const labelsHeader = "id,neuroticism,extroversion,openness,agreeableness,conscientiousness\n"

var savedLabels = map[string]string{
	"plain":                  labelsHeader + "7,60,34.5,40,41,46\nana,20,21,22,23,24\n",
	"CRLF":                   strings.ReplaceAll(labelsHeader+"7,60,34.5,40,41,46\nana,20,21,22,23,24", "\n", "\r\n"),
	"CR":                     strings.ReplaceAll(labelsHeader+"7,60,34.5,40,41,46\nana,20,21,22,23,24", "\n", "\r"),
	"semicolons":             "\uFEFFsep=;\nID;Neuroticism;Extraversion;OPENNESS;Agreeableness;Conscientiousness\n007;60;34,5;40,0;41;46\nAna;20;21;22;23;24\n",
	"tabs and no id heading": "\tneuroticism\textroversion\topenness\tagreeableness\tconscientiousness\n7.0\t60\t34,5\t40\t41\t46\nana\t20\t21\t22\t23\t24\n",
	"quotes and spaces":      labelsHeader + `"7", "60","34,5", 40 ,41,46` + "\u00a0\n ana ,20,21,22,23,24,,\n",
	"a title and empty rows": "Openness, and more; 2026,,,\n,,,,,\n\n" + labelsHeader + ",,,,,\n7,60,34.5,40,41,46\n\nana,20,21,22,23,24\n,,,,,\n",
	"another order and notes": ",Openness to experience,Conscientiousness,Extraversion,Agreeableness,Emotional range,Notes,Student\n" +
		",40,46,34.5,41,60,\"late,\nbut in\",7\n,22,24,21,23,20,,ana\n",
}

func TestLabelsAsSpreadsheetsSaveThem(t *testing.T) {
	want := []label{{id: "7", scores: []float64{40, 46, 34.5, 41, 60}}, {id: "ana", scores: []float64{22, 24, 21, 23, 20}}}
	for name, text := range savedLabels {
		got, err := parseLabels(text, model.Traits)
		if err != nil || len(got) != len(want) {
			t.Errorf("%s: got %v, %v", name, got, err)
			continue
		}
		for i := range got {
			if authorKey(got[i].id) != want[i].id || !slices.Equal(got[i].scores, want[i].scores) {
				t.Errorf("%s: got %v, want %v", name, got[i], want[i])
			}
		}
	}
}

var faultyLabels = map[string]string{
	"":                                                  "no header",
	"1,60,34,40,41,46\n":                                "no header",
	labelsHeader + "1,60,,40,41,46":                     `line 2: the extroversion score of "1" is empty`,
	labelsHeader + "\n\n1,60,34,40,41":                  `line 4: the conscientiousness score of "1" is empty`,
	labelsHeader + "1,60,34,n/a,41,46":                  `line 2: the openness score of "1" is not a number: "n/a"`,
	labelsHeader + "1,NaN,34,40,41,46":                  "is not a number",
	labelsHeader + "1,Inf,34,40,41,46":                  "the limit is 1000",
	labelsHeader + "1,60,34,5,40,41,46":                 "line 2: it has 7 cells, but the header on line 1 has 6",
	labelsHeader + ",60,34,40,41,46":                    "line 2: the id is empty",
	labelsHeader + "1,1,1,1,1,1\n01,1,1,1,1,1":          `line 3: the id "01" is repeated from line 2`,
	labelsHeader + "Zoë,1,1,1,1,1\nzoe\u0308,1,1,1,1,1": "is repeated from line 2",
	"Title\n" + strings.Replace(labelsHeader, "neuroticism", "emotional stability", 1): "line 2: the header has no column neuroticism",
	"openness," + labelsHeader:                        "more than one column for openness",
	"first,last" + labelsHeader[2:] + "a,b,1,1,1,1,1": "needs one column named id",
}

func TestFaultsInLabelsAreNamed(t *testing.T) {
	for text, want := range faultyLabels {
		if _, err := parseLabels(text, model.Traits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestATargetWithoutAColumnIsRefused(t *testing.T) {
	_, err := parseLabels(savedLabels["plain"], append([]string{"candour"}, model.Traits...))
	if err == nil || !strings.Contains(err.Error(), "no column candour") {
		t.Errorf("got %v", err)
	}
}

func FuzzLabels(f *testing.F) {
	for _, text := range savedLabels {
		f.Add(text)
	}
	for text := range faultyLabels {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		labels, _ := parseLabels(text, model.Traits)
		seen := map[string]bool{}
		for _, l := range labels {
			if l.id == "" || l.line < 2 || seen[authorKey(l.id)] {
				t.Errorf("took %+v", l)
			}
			seen[authorKey(l.id)] = true
			for _, score := range l.scores {
				if math.IsNaN(score) || math.Abs(score) > maxScore {
					t.Errorf("took %+v", l)
				}
			}
		}
	})
}

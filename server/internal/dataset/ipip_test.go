package dataset

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/eval"
)

func score(text string, ids ...string) (scores map[string][]float64, q *eval.Questionnaire, warnings string, err error) {
	authors := make([]Author, len(ids))
	for i, id := range ids {
		authors[i] = Author{ID: id, Programs: make([]Program, 1)}
	}
	rows := formRows(text, model.Traits)
	if rows == nil {
		return nil, nil, "", fmt.Errorf("no export in %.40q", text)
	}
	labels, q, err := scoreForm(rows, model.Traits, authors, func(err error) { warnings += err.Error() + "\n" })
	scores = map[string][]float64{}
	for _, l := range labels {
		scores[l.id] = l.scores
	}
	return scores, q, warnings, err
}

func TestAlphaAndKeyOnThePublishedAnswers(t *testing.T) {
	answers, err := os.ReadFile(testenv.Data(t, "ipip50", "answers.csv"))
	if err != nil {
		t.Fatal(err)
	}
	_, q, _, err := score(string(answers), "1", "2")
	if err != nil || q.Respondents != 3000 || q.Authors != 2 {
		t.Fatal(q, err)
	}
	// From NumPy, with key.csv: 10/9 * (1 - trace(C)/sum(C)), where C is the covariance matrix of a scale's keyed answers.
	for i, want := range []float64{0.8018112273044512, 0.8137750537490495, 0.8917906268983697, 0.8293415454692596, 0.868335232254268} {
		if got := *q.Scales[i].Value.Alpha; math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: alpha %v, want %v", q.Scales[i].Target, got, want)
		}
	}
	key, err := os.ReadFile(testenv.Data(t, "ipip50", "key.csv"))
	for _, scale := range ipipKey {
		for i, sign := range scale.signs {
			if line := fmt.Sprintf("%s%d,%c", scale.letter, i+1, sign); !slices.Contains(strings.Fields(string(key)), line) {
				t.Errorf("the published key has no %s (%v)", line, err)
			}
		}
	}
}

// export is a form on which author 1 answers 5 throughout, author 2 answers 2, and author 3 answers 1, 3 and 4 in turn.
// lead has the header's first cells and each response's. The items come in the questionnaire's order.
func export(separator, title string, lead [4]string, answers ...string) string {
	var text strings.Builder
	for row, cells := range lead {
		text.WriteString(cells)
		for i := range 50 {
			cell := fmt.Sprintf(title, fmt.Sprintf("%c%d", "EACNO"[i%5], i/5+1))
			if row > 0 {
				cell = answers[[]int{4, 1, []int{0, 2, 3}[i/5%3]}[row-1]]
			}
			text.WriteString(separator + `"` + cell + `"`)
		}
		text.WriteString("\r\n")
	}
	return text.String()
}

var (
	byID       = [4]string{"id", "1", "2", "3"}
	numerals   = []string{"1", "2", "3", "4", "5"}
	plainForm  = export(",", "%s", byID, numerals...)
	formScores = map[string][]float64{"1": {38, 34, 30, 34, 42}, "2": {26, 28, 30, 28, 24}, "3": {27, 27, 31, 31, 29}}
)

func TestExportsAsFormsSaveThem(t *testing.T) {
	google := [4]string{"Timestamp,Email Address,Age", "1/2/2027 9:00:01,1@example.edu,3", "1/2/2027 9:10:00,2@example.edu,21", "1/3/2027 8:00:00,3@example.edu,22"}
	microsoft := [4]string{"ID;Startzeit;Fertigstellungszeit;E-Mail;Matrikel", "3;2.1.27 9:00;2.1.27 9:05;anonymous;001", "1;2.1.27 9:00;2.1.27 9:05;anonymous;002", "2;2.1.27 9:00;2.1.27 9:05;anonymous;003"}
	for name, text := range map[string]string{
		"plain":           plainForm,
		"Google's grid":   export(",", "How well does this fit you? [%s. A statement, with a comma]", google, "Very Inaccurate", "Moderately Inaccurate", "Neither Accurate Nor Inaccurate", "Moderately Accurate", "Very Accurate"),
		"Microsoft Forms": export(";", "%s\u00a0A statement\n", microsoft, "Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"),
		"mild words":      export(",", "%s: A statement", byID, "disagree", "slightly disagree", "neutral", "slightly agree", "agree"),
		"numbered words":  export(",", "%s", byID, "1 - Strongly disagree", "2 = Disagree", "(3) Weder noch", "Agree (4)", "5. Strongly agree"),
		"a spreadsheet":   "Week 9\n\n" + strings.ToLower(export("\t", "%s", byID, "1,0", "2.00", " 3 ", "4", "5")),
	} {
		got, _, warnings, err := score(text, "1", "2", "3")
		if diff := cmp.Diff(formScores, got); diff != "" || err != nil || warnings != "" {
			t.Errorf("%s: %v %s %s", name, err, warnings, diff)
		}
	}
}

func TestMissingAndRepeatedResponses(t *testing.T) {
	rows := strings.SplitAfter(plainForm, "\n")
	text := rows[0] + "1" + rows[2][1:] +
		strings.Replace(rows[1], `1,"5","5"`, `1,"0","Prefer not to say"`, 1) + // without E1 and A1
		strings.Replace(rows[2], `"2"`, `""`, 11) + // without three of the E items
		rows[3] + "9" + rows[3][1:]
	got, q, warnings, err := score(text, "1", "2", "3")
	if diff := cmp.Diff(map[string][]float64{"1": {38, 34, 250.0 / 9, 330.0 / 9, 42}, "3": formScores["3"]}, got); diff != "" || err != nil {
		t.Fatal(err, diff)
	}
	if q.Respondents != 4 || q.Authors != 2 || q.Scales.Of("extroversion").Complete != 2 || q.Scales.Of("openness").Complete != 3 {
		t.Errorf("%+v", q)
	}
	for _, want := range []string{`"1" answered again, so line 2`, `"2" is left out, having answered 7 of the 10 items on extroversion`, `"9" on line 6`} {
		if !strings.Contains(warnings, want) {
			t.Errorf("no %s in %s", want, warnings)
		}
	}
}

func TestFaultsInAnExportAreNamed(t *testing.T) {
	for want, text := range map[string]string{
		"no column's title begins with N7":  strings.Replace(plainForm, "N7", "Q7", 1),
		"two columns stand for E1":          strings.Replace(plainForm, "E2", "E1 again", 1),
		`line 2: E1 is "6", which is no`:    strings.Replace(plainForm, `"5"`, `"6"`, 1),
		`is "3.5", which is no`:             strings.Replace(plainForm, `"5"`, `"3.5"`, 1),
		`is "-2", which is no`:              strings.Replace(plainForm, `"5"`, `"-2"`, 1),
		`is "Agree;Disagree", which is no`:  strings.Replace(plainForm, `"5"`, `"Agree;Disagree"`, 1),
		`is "4 - Agree;5 - Strongly agree"`: strings.Replace(plainForm, `"5"`, `"4 - Agree;5 - Strongly agree"`, 1),
		"runs the wrong way":                strings.Replace(plainForm, `"5"`, `"1 - Strongly agree"`, 1),
		"run from 0 to 4":                   export(",", "%s", byID, "0", "1", "2", "3", "4"),
		"a scale of seven":                  export(",", "%s", byID, "Strongly disagree", "Disagree", "Somewhat disagree", "Neutral", "Agree"),
		"only counts the responses":         export(",", "%s", [4]string{"ID,Start time,Completion time", "1,,", "2,,", "3,,"}, numerals...),
		`both "Seat" and "Group" could`:     export(",", "%s", [4]string{"Seat,Group", "1,2", "2,3", "3,1"}, numerals...),
	} {
		if _, _, _, err := score(text, "1", "2", "3"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

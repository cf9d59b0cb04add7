package layout

import (
	"testing"

	"github.com/traitlens/traitlens/model"
)

func TestBarsShowScoreRangeAndAverage(t *testing.T) {
	axis := TraitAxis{cells: 5, reach: 10}
	for want, e := range map[string]model.Estimate{
		"···──┼●───·": {Score: 52, Low: 46, High: 58, Average: 50},
		"─●─··│·····": {Score: 42, Low: 40, High: 44, Average: 50},
	} {
		if got := axis.Bar(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWidthCountsColumns(t *testing.T) {
	for text, want := range map[string]int{"año": 3, "an\u0303o": 3, "成绩": 4, "👩‍💻": 2, "−·─┼●→±": 7} {
		if got := Width(text); got != want {
			t.Errorf("%q takes %d columns, want %d", text, got, want)
		}
	}
}

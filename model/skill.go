package model

// Skill is how well a recipe did on authors that it had not seen.
type Skill struct {
	Folds   int `json:"folds"`
	Repeats int `json:"repeats"`
	ByAmount[Accuracy]
}

// Accuracy sets cross-validated errors against those of always guessing the training average.
type Accuracy struct {
	// Ratio and Coverage are means over the targets.
	Ratio         float64            `json:"ratio"`
	RatioInterval Interval           `json:"ratio_interval"`
	Coverage      float64            `json:"coverage"`
	Targets       PerTarget[Figures] `json:"traits"`
}

// Figures are one target's errors.
type Figures struct {
	RMSE          float64  `json:"rmse"`
	RMSEInterval  Interval `json:"rmse_interval"`
	BaselineRMSE  float64  `json:"baseline_rmse"` // of guessing the average
	Ratio         float64  `json:"ratio"`         // RMSE / BaselineRMSE
	RatioInterval Interval `json:"ratio_interval"`
	PCC           float64  `json:"pcc"` // Pearson's r
	PCCInterval   Interval `json:"pcc_interval"`
	Coverage      float64  `json:"coverage"` // the share of true scores that lay in the range
}

// Interval is a 95% bootstrap interval.
type Interval [2]float64

// Verdict says how a model compares with guessing the average. The words stand before "guessing the average".
type Verdict string

// A model is only called better or worse when the whole interval of its ratio says so.
const (
	Better    Verdict = "more accurate than"
	AboutSame Verdict = "about as accurate as"
	Worse     Verdict = "less accurate than"
)

// luckyRatio is the ratio that the best of the PR-SOCO task's 48 entries reached, picked afterwards.
// An interval does not allow for such selection, so a model must beat this to be called better.
const luckyRatio = 0.95

// Verdict judges all targets together.
func (a *Accuracy) Verdict() Verdict {
	switch {
	case a.RatioInterval[1] < luckyRatio:
		return Better
	case a.RatioInterval[0] > 1:
		return Worse
	}
	return AboutSame
}

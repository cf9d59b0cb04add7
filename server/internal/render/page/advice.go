package page

import (
	"strconv"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// adviceView is the next steps or, for code that has none, what is good about it.
type adviceView struct {
	Steps  []nextStep
	Praise string
	Brief  bool // why and how are folded
}

type nextStep struct {
	render.Step
	Places *placeList // where it has several
}

func newAdviceView(advice *profile.Advice, places *placeIndex) *adviceView {
	worded := render.NextSteps(advice)
	if worded == nil {
		return nil
	}
	view := &adviceView{Praise: worded.Praise}
	for i, step := range worded.Steps {
		places.source.quote(profile.Lines(step.Place))
		view.Steps = append(view.Steps, nextStep{Step: step})
		if findings := advice.Steps[i].Findings; len(findings) > 1 {
			view.Steps[i].Places = places.addFindings("step-"+strconv.Itoa(i), "Step "+strconv.Itoa(i+1), findings)
		}
	}
	return view
}

type readabilityView struct {
	*render.Readability
	Places *placeList // all the hard methods, where some are not named
}

const hardMethodsShown = 3

func newReadabilityView(p *profile.Profile, places *placeIndex) *readabilityView {
	view := &readabilityView{Readability: render.NewReadability(p, hardMethodsShown)}
	if view.Readability == nil {
		return nil
	}
	for _, method := range view.Hard {
		places.source.quote(profile.Lines(method.Place))
		for _, reason := range method.Reasons {
			places.source.quote(profile.Lines(reason.Place))
		}
	}
	if view.Unlisted > 0 {
		hard := p.HardMethods()
		methods := make([]profile.Place, len(hard))
		for i, m := range hard {
			methods[i].Lines = profile.Lines{Path: m.Path, Line: m.Line, Last: m.Line + m.Lines - 1}
		}
		view.Places = places.add("hard-methods", "Hard methods", methods, len(methods), func(i int) string {
			return render.Printable(hard[i].Name) + "() is " + render.Ease(hard[i].Readability)
		})
	}
	return view
}

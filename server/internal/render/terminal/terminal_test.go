package terminal

import (
	"regexp"
	"testing"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestColourChangesNoText(t *testing.T) {
	profiler, codes := profile.New(model.Default(), false), regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, f := range style.Features {
		plain, coloured := Formatter{}.Feature(profiler, f), Formatter{Colour: true}.Feature(profiler, f)
		if coloured == plain || codes.ReplaceAllString(coloured, "") != plain {
			t.Errorf("plain:\n%s\nin colour:\n%q", plain, coloured)
		}
	}
}

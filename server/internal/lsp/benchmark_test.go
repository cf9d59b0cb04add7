package lsp

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/typist"
)

// javaOf repeats the project's samples until they fill so many lines.
func javaOf(t testing.TB, lines int) (text string) {
	for i := 0; strings.Count(text, "\n") < lines; i++ {
		class := []string{"Library", "Payroll", "Weather"}[i%3]
		sample, err := os.ReadFile(testenv.Root("testdata", "styles", class+".java"))
		check(t, err)
		text += strings.NewReplacer(class, fmt.Sprint(class, i), "import ", "// uses ").Replace(string(sample))
	}
	return text
}

// BenchmarkKeystroke times a key to the last byte of its lenses, through pipes. Most keys leave text that does not parse.
func BenchmarkKeystroke(b *testing.B) {
	for _, lines := range []int{200, 3000, 30_000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			text := javaOf(b, lines)
			places, err := typist.Places([]byte(text), 1)
			check(b, err)
			keys := typist.Session(places[0])
			e := launch(b, 0).initialize(able)
			buffer := e.open("untitled:bench", text)
			e.lenses(buffer)
			var times []time.Duration
			b.ReportAllocs()
			for b.Loop() {
				buffer.Edit(keys[len(times)%len(keys)].Edit)
				id := e.Request("textDocument/codeLens", buffer.Params(nil))
				start := time.Now()
				response, err := e.Response(id)
				check(b, err)
				times = append(times, response.Arrived.Sub(start))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op") // which would count the client's work
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// Package page renders profiles as HTML: the editor's panel, and the reports on a project and on a class.
// Each is one self-contained page, whose policy lets it run its own script and load nothing.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/traitlens/traitlens/server/internal/render"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed assets/theme.css
	themeStyle string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/profile.css
	profileStyle string
	//go:embed assets/places.css
	placesStyle string
	//go:embed assets/panel.css
	panelStyle string
	//go:embed assets/report.css
	reportStyle string
	//go:embed assets/history.css
	historyStyle string
	//go:embed assets/class.css
	classStyle string
	//go:embed assets/shared.js
	sharedScript string
	//go:embed assets/sliders.js
	slidersScript string
	//go:embed assets/places.js
	placesScript string
	//go:embed assets/page.js
	pageScript string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"capital": render.Capital,
		"plural":  render.Plural,
		"prose":   prose,
	}).ParseFS(templateFiles, "templates/*.html"))
})

// frame is what surrounds the content of every page.
type frame struct {
	Policy string
	Style  template.CSS
	Script template.JS
	Title  string
	View   any
}

var emptyFrame = sync.OnceValue(func() frame {
	style := themeStyle + pageStyle + profileStyle + placesStyle + panelStyle + reportStyle + historyStyle + classStyle
	script := "(() => {\n" + sharedScript + slidersScript + placesScript + pageScript + "})();"
	return frame{
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hash(style) + "; script-src " + hash(script),
		Style:  template.CSS(style),
		Script: template.JS(script),
	}
})

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// usualBytes is room for a panel, so that it is not copied as it grows.
const usualBytes = 192 << 10

func execute(name, title string, view any) (string, error) {
	page := emptyFrame()
	page.Title, page.View = title, view
	var html strings.Builder
	html.Grow(usualBytes)
	err := templates().ExecuteTemplate(&html, name, page)
	return html.String(), err
}

// prose sets the catalogue's sentences, in which code stands between backticks.
func prose(text string) template.HTML {
	var html strings.Builder
	for i, part := range strings.Split(template.HTMLEscapeString(text), "`") {
		if i%2 == 1 {
			part = "<code>" + part + "</code>"
		}
		html.WriteString(part)
	}
	return template.HTML(html.String())
}

package page

import (
	"html"
	"strings"

	"github.com/traitlens/traitlens/server/internal/render"
)

// Unmeasured renders the page of a submission that has no code to review.
func Unmeasured(name string, reasons []string) (string, error) {
	view := struct {
		Reasons []string
		Purpose string
	}{Purpose: "This page is no grade."}
	for _, reason := range reasons {
		view.Reasons = append(view.Reasons, render.Printable(reason))
	}
	return execute("unmeasured", render.Printable(name), view)
}

// HasTitle reports whether a text begins as a page of this package with that title does.
func HasTitle(head, title string) bool {
	return strings.Contains(html.UnescapeString(head), "<title>"+render.Printable(title)+" · traitlens</title>")
}

package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// roster is a corpus's authors by authorKey.
type roster map[string]*Author

func newRoster(authors []Author) roster {
	r := roster{}
	for i := range authors {
		r[authorKey(authors[i].ID)] = &authors[i]
	}
	return r
}

// find takes an author's id, or an address that begins with it.
func (r roster) find(id string) *Author {
	if author := r[authorKey(id)]; author != nil {
		return author
	}
	user, _, _ := strings.Cut(id, "@")
	return r[authorKey(user)]
}

var (
	timeOfDay = lazyPattern(`\d[:.]\d\d`)
	idTitle   = lazyPattern(`(?i)\b(?:id|author|student|number|code)\b|_id\b`)
)

// countsResponses reports whether a column is the first of Microsoft Forms: ID, before two times whose titles
// are in the user's language. It numbers the responses, and would give the authors 1, 2, 3 the answers of others.
func (f *form) countsResponses(column int) bool {
	isTime := func(column int) bool {
		return strings.HasSuffix(lettersOf(f.header.cell(column)), "time") ||
			!slices.ContainsFunc(f.responses, func(r response) bool { return !timeOfDay().MatchString(r.cell(column)) })
	}
	return lettersOf(f.header.cell(column)) == "id" && isTime(column+1) && isTime(column+2)
}

// idColumn finds the column that names the most authors, as a form asks for the id in its own words.
func (f *form) idColumn(authors roster) (int, error) {
	best, most, rival := -1, 0, -1
	for column, title := range f.header.cells {
		if itemTitle().MatchString(title) || f.countsResponses(column) {
			continue
		}
		named := map[*Author]bool{nil: true}
		for _, r := range f.responses {
			named[authors.find(r.cell(column))] = true
		}
		// A few ages or marks can be authors' numbers by chance.
		n := len(named) - 1
		if n == 0 || 2*n <= min(len(authors), len(f.responses)) && !idTitle().MatchString(title) {
			continue
		}
		if idTitle().MatchString(title) {
			n += len(authors)
		}
		if n > most {
			best, most, rival = column, n, -1
		} else if n == most && slices.ContainsFunc(f.responses, func(r response) bool { return authors.find(r.cell(column)) != authors.find(r.cell(best)) }) {
			rival = column
		}
	}
	switch {
	case best < 0:
		return 0, errors.New(`no column names the authors: add one, such as "Student id", with the name of each author's folder (the ID of Microsoft Forms only counts the responses)`)
	case rival >= 0:
		return 0, fmt.Errorf("both %q and %q could name the authors: remove the one that does not", f.header.cell(best), f.header.cell(rival))
	}
	return best, nil
}

// latest keeps the last response of anyone who sent the form again.
func (f *form) latest(column int, authors roster, warn func(error)) (responses []response) {
	at := map[string]int{}
	for _, r := range f.responses {
		key := authorKey(r.cell(column))
		if author := authors.find(r.cell(column)); author != nil {
			key = authorKey(author.ID)
		}
		if i, repeated := at[key]; repeated && key != "" {
			warn(fmt.Errorf("line %d: %q answered again, so line %d is left out", r.line, r.cell(column), responses[i].line))
			responses[i] = r
		} else {
			at[key], responses = len(responses), append(responses, r)
		}
	}
	return responses
}

package page

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// placeIndex is every list of places on a page. The script's type PlaceIndex reads it.
type placeIndex struct {
	Files []placeFile           `json:"files"`
	Lists map[string]*placeList `json:"lists"` // a feature's goes by its id

	most    int            // in a list
	source  *sourceView    // of a report; nil in an editor, which can show any line
	numbers map[string]int // of each path in Files
}

type placeFile struct {
	Path string `json:"path"`
	Name string `json:"name"`
}

// placeList is the places behind one figure.
type placeList struct {
	ID     string        `json:"-"`
	Offer  string        `json:"-"` // the words of its button
	Title  string        `json:"title"`
	Places []listedPlace `json:"places"`
}

type listedPlace struct {
	At       run    `json:"at"`
	Note     string `json:"note,omitempty"`
	Original *run   `json:"original,omitempty"`
}

// run is a file's number in the index, a first line and a last.
type run [3]int

// newPlaceIndex lists the places behind each of a profile's figures.
func newPlaceIndex(p *profile.Profile, files []profile.Measured, source *sourceView, most int) *placeIndex {
	x := &placeIndex{Files: []placeFile{}, Lists: map[string]*placeList{}, most: most, source: source, numbers: map[string]int{}}
	for i, places := range p.Places(files, most) {
		f := style.Features[i]
		x.add(f.ID, render.Capital(f.Title), places.First, places.Total, func(i int) string { return sizeOf(f, places.First[i]) })
	}
	return x
}

// addFindings lists findings. A report has their messages beside the lines, and an editor needs them as notes.
func (x *placeIndex) addFindings(id, title string, findings []*profile.Finding) *placeList {
	places := make([]profile.Place, len(findings))
	for i, f := range findings {
		places[i].Lines = profile.Lines{Path: f.Path, Line: f.Line, Last: f.LastLine}
	}
	return x.add(id, title, places, len(places), func(i int) string {
		if x.source != nil {
			return ""
		}
		return render.Printable(findings[i].Message)
	})
}

// sizeOf gives "act(), 66 lines", or nothing for a place that only counts.
func sizeOf(f *measure.Feature, place profile.Place) string {
	if f.Statistic.Kind == "" {
		return ""
	}
	size := render.Input(f, float64(place.Size))
	if place.Method != "" {
		return render.Printable(place.Method) + "(), " + size
	}
	return size
}

// add makes a list of the first of so many places, or gives nil if it would be empty. Places on the same lines make one stop.
func (x *placeIndex) add(id, title string, places []profile.Place, total int, note func(i int) string) *placeList {
	x.source.quoteFirst(places)
	room := min(len(places), x.most)
	list, listed, seen := &placeList{ID: id, Title: title, Places: make([]listedPlace, 0, room)}, 0, make(map[profile.Lines]bool, room)
	for i, place := range places {
		if seen[place.Lines] {
			listed++
		} else if len(list.Places) == x.most {
			break
		} else if x.source.shows(place.Lines) {
			stop := listedPlace{At: x.run(place.Lines), Note: note(i)}
			if place.Original != nil && x.source.shows(*place.Original) {
				stop.Original = new(x.run(*place.Original))
			}
			list.Places, listed, seen[place.Lines] = append(list.Places, stop), listed+1, true
		}
	}
	switch all := render.Plural(total, "place"); {
	case listed == 0:
		return nil
	case listed < total:
		list.Offer = "See " + render.Number(len(list.Places)) + " of " + all
	case len(list.Places) < listed:
		list.Offer = "See " + all + " on " + render.Plural(len(list.Places), "line")
	default:
		list.Offer = "See " + all
	}
	x.Lists[id] = list
	return list
}

func (x *placeIndex) run(lines profile.Lines) run {
	if _, known := x.numbers[lines.Path]; !known {
		x.numbers[lines.Path] = len(x.Files)
		x.Files = append(x.Files, placeFile{lines.Path, x.nameOf(lines.Path)})
	}
	return run{x.numbers[lines.Path], lines.Line, lines.Last}
}

// nameOf adds the folder to a name that another file has taken.
func (x *placeIndex) nameOf(file string) string {
	folder, name := path.Split(render.Printable(filepath.ToSlash(file)))
	if folder != "" && slices.ContainsFunc(x.Files, func(other placeFile) bool { return other.Name == name }) {
		return path.Base(folder) + "/" + name
	}
	return name
}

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
	Lists map[string]*placeList `json:"lists"` // by a feature's id, or "rule-" and a rule's

	most    int                      // in a list
	reaches func(profile.Lines) bool // whether the page can lead there
	numbers map[string]int           // of each path in Files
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

func newPlaceIndex(most int, reaches func(profile.Lines) bool) *placeIndex {
	return &placeIndex{Files: []placeFile{}, Lists: map[string]*placeList{}, most: most, reaches: reaches, numbers: map[string]int{}}
}

// addFeatures lists the places behind each of a profile's figures. first is told of each list before it is made.
func (x *placeIndex) addFeatures(p *profile.Profile, files []profile.Measured, first func([]profile.Place)) {
	for _, f := range style.Features {
		places := p.Places(f, files)
		first(places)
		x.add(f.ID, render.Capital(f.Title), places, func(place profile.Place) string { return sizeOf(f, place) })
	}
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

// add makes a list, unless it would be empty. Places on the same lines make one stop.
func (x *placeIndex) add(id, title string, places []profile.Place, note func(profile.Place) string) {
	list, listed, seen := &placeList{ID: id, Title: title}, 0, map[profile.Lines]bool{}
	for _, place := range places {
		switch {
		case seen[place.Lines]:
			listed++
		case len(list.Places) < x.most && x.reaches(place.Lines):
			stop := listedPlace{At: x.run(place.Lines), Note: note(place)}
			if place.Original != nil && x.reaches(*place.Original) {
				stop.Original = new(x.run(*place.Original))
			}
			list.Places, listed, seen[place.Lines] = append(list.Places, stop), listed+1, true
		}
		if len(list.Places) == x.most && !seen[place.Lines] {
			break
		}
	}
	switch all := render.Plural(len(places), "place"); {
	case listed == 0:
		return
	case listed < len(places):
		list.Offer = "See " + render.Number(len(list.Places)) + " of " + all
	case len(list.Places) < listed:
		list.Offer = "See " + all + " on " + render.Plural(len(list.Places), "line")
	default:
		list.Offer = "See " + all
	}
	x.Lists[id] = list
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

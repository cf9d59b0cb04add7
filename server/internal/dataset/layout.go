package dataset

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/traitlens/traitlens/server/internal/project"
)

// part is a file or a folder that belongs to one submission.
type part struct {
	entry    string // its name in the download
	name     string // its name as the student gave it
	isFolder bool
	upload   int // rises with each upload, where the course system says
}

// owner is whose a part is, as its name says.
type owner struct {
	system   string // the course system that named it, or "" for a plain folder or archive
	name, id string
}

const (
	moodle     = "Moodle"
	canvas     = "Canvas"
	gradescope = "Gradescope"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// Moodle: Full Name_id_assignsubmission_plugin for a folder, with _File.java after it for a download without folders.
	// The default group has no id. See mod/assign/classes/downloader.php.
	moodleName = lazyPattern(`^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$`)
	// Canvas: lastfirst_LATE_user_upload_File.java, or text.html or link.html after the user. Anonymous grading has
	// anon_code for the name and the user. See lib/content_zipper.rb.
	canvasName          = lazyPattern(`^(.+?)_(?:(?i:late)_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$`)
	anonymousCanvasName = lazyPattern(`^(?:LATE_)?(anon_([[:alnum:]]+))_(?:(\d+)_(.+)|(?:text|link)\.html)$`)
	gradescopeName      = lazyPattern(`^submission_(\d+)$`)
	// What Canvas and browsers add to a name that is taken.
	copyNumber = lazyPattern(`(?:-(\d{1,3})| ?\((\d{1,3})\))$`)
)

// level is one folder of a download, with its entries dealt out to their owners.
type level struct {
	project.Folder
	owners []owner // in the order of their entries
	parts  map[owner][]part
	strays []string // the files that are no one's
}

func readLevel(folder project.Folder) (*level, error) {
	entries, err := fs.ReadDir(folder.FS, ".")
	if err != nil {
		return nil, project.PathError(folder.Path, err)
	}
	var parts []part
	for _, entry := range entries {
		p := part{entry: entry.Name(), name: entry.Name(), isFolder: entry.IsDir()}
		if project.IsHidden(p.entry) || p.entry == "__MACOSX" { // what macOS adds to an archive
			continue
		}
		if !p.isFolder && !entry.Type().IsRegular() { // the instructor's own link, or something that could block for ever
			info, err := fs.Stat(folder.FS, p.entry)
			if err != nil || !info.IsDir() && !project.IsPlainFile(info.Mode()) {
				continue
			}
			p.isFolder = info.IsDir()
		}
		parts = append(parts, p)
	}
	l := deal(folder, parts, true)
	if l.onlyLooksLikeCanvas() {
		l = deal(folder, parts, false)
	}
	return l, nil
}

func deal(folder project.Folder, parts []part, mayBeCanvas bool) *level {
	l := &level{Folder: folder, parts: map[owner][]part{}}
	for _, p := range parts {
		who, found := p.identify(mayBeCanvas)
		if !found {
			l.strays = append(l.strays, p.entry)
			continue
		}
		if l.parts[who] == nil {
			l.owners = append(l.owners, who)
		}
		l.parts[who] = append(l.parts[who], p)
	}
	return l
}

// identify gives the part's owner, and takes the course system's additions off its name.
func (p *part) identify(mayBeCanvas bool) (who owner, found bool) {
	if match := moodleName().FindStringSubmatch(p.entry); match != nil {
		p.name = cmp.Or(match[3], p.entry)
		return owner{moodle, match[1], match[2]}, true
	}
	for _, pattern := range []*regexp.Regexp{anonymousCanvasName(), canvasName()} {
		if match := pattern.FindStringSubmatch(p.entry); match != nil && mayBeCanvas {
			p.name, p.upload = cmp.Or(match[4], p.entry), number(match[3])
			return owner{canvas, match[1], match[2]}, true
		}
	}
	if p.isFolder {
		if match := gradescopeName().FindStringSubmatch(p.entry); match != nil {
			return owner{gradescope, p.entry, match[1]}, true
		}
		return owner{name: p.entry}, true
	}
	return owner{name: withoutKind(p.entry)}, archiveKind(p.entry) != ""
}

// onlyLooksLikeCanvas reports whether names such as cs_101_2024_ada and cs_101_2024_bo were taken for one student's.
// Canvas gives each upload a number of its own, no class has one name for all, and some of its files are code.
func (l *level) onlyLooksLikeCanvas() bool {
	students := slices.DeleteFunc(slices.Clone(l.owners), func(who owner) bool { return who.system != canvas })
	oneName, hasCode := !slices.ContainsFunc(students, func(who owner) bool { return who.name != students[0].name }), false
	for _, who := range students {
		var projects []part
		for _, p := range l.parts[who] {
			hasCode = hasCode || p.isFolder || archiveKind(p.name) != "" || project.IsJava(p.name)
			if p.isFolder || archiveKind(p.name) != "" {
				if slices.ContainsFunc(projects, func(other part) bool {
					return other.stem() != p.stem() && (other.upload == p.upload || oneName)
				}) {
					return true
				}
				projects = append(projects, p)
			}
		}
	}
	return !hasCode
}

// stem is the part's name without its extension and its copy number, which is the same for all its versions.
func (p part) stem() string {
	stem, _ := p.version()
	return stem
}

func (p part) version() (stem string, copied int) {
	if stem = withoutKind(p.name); project.IsJava(stem) {
		stem = stem[:len(stem)-len(".java")]
	}
	if match := copyNumber().FindStringSubmatch(stem); match != nil {
		return strings.TrimSuffix(stem, match[0]), number(match[1] + match[2])
	}
	return stem, 0
}

func newestFirst(a, b part) int {
	_, copyOfA := a.version()
	_, copyOfB := b.version()
	return cmp.Or(cmp.Compare(copyOfB, copyOfA), cmp.Compare(b.upload, a.upload), strings.Compare(b.name, a.name))
}

// system gives the course system that named the most owners, and how many.
func (l *level) system() (name string, owners int) {
	counts := map[string]int{}
	for _, who := range l.owners {
		if counts[who.system]++; who.system != "" && counts[who.system] > owners {
			name, owners = who.system, counts[who.system]
		}
	}
	return name, owners
}

// only gives the level's one folder or archive, if it has no other and no code beside it.
func (l *level) only() (part, bool) {
	if len(l.owners) != 1 || l.owners[0].system != "" || slices.ContainsFunc(l.strays, project.IsJava) {
		return part{}, false
	}
	return l.parts[l.owners[0]][0], true // a folder sorts before the zip that it was unpacked from
}

// isProject reports whether the level's folders are those of one program: its sources, or its packages.
func (l *level) isProject() bool {
	if src := l.parts[owner{name: "src"}]; src != nil && src[0].isFolder {
		return true
	}
	const enough = 20
	sample, packages := l.owners[:min(enough, len(l.owners))], 0
	for _, who := range sample {
		if p := l.parts[who][0]; p.isFolder && l.IsPackage(p.entry) {
			packages++
		}
	}
	return 2*packages > len(sample)
}

// nameApart adds an id, or failing that a count, to the names that would be one file's name on Windows or macOS.
func nameApart(submissions []Submission) {
	key := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	bearers, taken := map[string]int{}, map[string]bool{}
	for _, s := range submissions {
		bearers[key(s.Name)]++
	}
	for i := range submissions {
		s := &submissions[i]
		if s.Name = norm.NFC.String(s.Name); bearers[key(s.Name)] > 1 && s.id != "" {
			s.Name += " (" + s.id + ")"
		}
		for n, name := 2, s.Name; taken[key(s.Name)]; n++ {
			s.Name = name + " (" + strconv.Itoa(n) + ")"
		}
		taken[key(s.Name)] = true
	}
}

// number is 0 for what is none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

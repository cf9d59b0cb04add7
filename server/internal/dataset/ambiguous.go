package dataset

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/project"
)

func (l *level) looseJava() int {
	return len(slices.DeleteFunc(slices.Clone(l.strays), func(name string) bool { return !project.IsJava(name) }))
}

const expectedLayout = "name a download from Moodle, Canvas or Gradescope, or a folder where each folder in it holds one student's Java files"

// checkLayout refuses a level whose entries would be taken for students, though they are something else.
func (l *level) checkLayout() error {
	if len(l.owners) == 0 {
		return fmt.Errorf("%s: found no submission, and %s; %s", l.Path, describe("the files", l.strays), expectedLayout)
	}
	if _, named := l.system(); named > 0 {
		return nil
	}
	var entries []string
	for _, who := range l.owners {
		entries = append(entries, l.parts[who][0].entry)
	}
	if l.isProject() {
		return fmt.Errorf("%s: this looks like one project, with %s; %s", l.Path, describe("the folders", entries), expectedLayout)
	}
	if inner, students := l.classWithin(); students != nil {
		return fmt.Errorf("%s: cannot tell what the submissions are: found %s, and within %s %s; name the folder that holds one class",
			l.Path, describe("the entries", entries), inner, describe("the entries", students))
	}
	return nil
}

// classWithin finds a folder that looks more like the class than the level itself, as beside the starter code or
// another section. Exercises are told from students by their names, which recur from one folder to the next.
func (l *level) classWithin() (folder string, students []string) {
	const fewFolders, fewStudents = 8, 3
	if len(l.owners) > fewFolders {
		return "", nil
	}
	within, bearers := map[owner][]string{}, map[string]int{}
	for _, who := range l.owners {
		if p := l.parts[who][0]; p.isFolder {
			within[who] = foldersOfCode(l.Sub(p.entry))
		} else {
			within[who] = l.foldersInZip(p.entry)
		}
		for _, name := range within[who] {
			bearers[name]++
		}
	}
	for _, who := range l.owners {
		own := slices.DeleteFunc(within[who], func(name string) bool { return bearers[name] > 1 })
		if len(own) >= max(fewStudents, len(l.owners)+1) {
			return who.name, own
		}
	}
	return "", nil
}

// foldersInZip is foldersOfCode for an archive. Its faults are told when it is read.
func (l *level) foldersInZip(name string) []string {
	file, err := l.FS.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	tree, err := openZipFile(file, maxEntries)
	if err != nil {
		return nil
	}
	return foldersOfCode(project.Folder{FS: tree})
}

// foldersOfCode names what could be submissions in a folder, below any wrappers.
func foldersOfCode(folder project.Folder) []string {
	l, err := readLevel(folder)
	for depth := 0; err == nil && depth < maxFolderDepth && l.looseJava() == 0 && !l.isProject(); depth++ {
		if wrapper, isWrapped := l.only(); isWrapped && wrapper.isFolder {
			l, err = readLevel(l.Sub(wrapper.entry))
			continue
		}
		return l.withCode()
	}
	return nil
}

// withCode names the owners who have Java files or an archive. A jar may well be a library.
func (l *level) withCode() (names []string) {
	for _, who := range l.owners {
		if p := l.parts[who][0]; archiveKind(p.entry) != ".jar" && (!p.isFolder || holdsCode(l.Sub(p.entry))) {
			names = append(names, who.name)
		}
	}
	return names
}

func holdsCode(folder project.Folder) (found bool) {
	_ = fs.WalkDir(folder.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
		if found = project.IsJava(name) || archiveKind(name) == ".zip"; found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// describe lists the first few names, for a message.
func describe(what string, names []string) string {
	const shown = 4
	if len(names) == 0 {
		return "nothing else"
	} else if len(names) > shown {
		return fmt.Sprintf("%s %s and %d more", what, strings.Join(names[:shown-1], ", "), len(names)-shown+1)
	}
	return what + " " + strings.Join(names, ", ")
}

// downloadWithin names the course system whose download lies within what was taken for one submission, or gives "".
func downloadWithin(folder project.Folder, found project.Listing) string {
	names := slices.Clone(found.Others)
	for _, file := range found.Java {
		name, _ := filepath.Rel(folder.Path, file.Path)
		names = append(names, filepath.ToSlash(name))
	}
	owners := map[string]map[owner]bool{moodle: {}, canvas: {}, gradescope: {}}
	// A student can call two folders submission_1 and submission_2.
	enough := map[string]int{moodle: 2, canvas: 3, gradescope: 3}
	if slices.ContainsFunc(found.Others, func(name string) bool { return filepath.Base(name) == gradescopeMetadata }) {
		enough[gradescope] = 2
	}
	for _, name := range names {
		for entry := range strings.SplitAfterSeq(name, "/") {
			entry, isFolder := strings.CutSuffix(entry, "/")
			if !strings.Contains(entry, "_") {
				continue
			}
			p := part{entry: entry, isFolder: isFolder}
			// Photos and data have names that Canvas could have given.
			if who, _ := p.identify(project.IsJava(entry) || archiveKind(entry) != ""); who.system != "" {
				if owners[who.system][who] = true; len(owners[who.system]) >= enough[who.system] {
					return who.system
				}
			}
		}
	}
	return ""
}

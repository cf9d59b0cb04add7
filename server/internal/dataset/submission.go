package dataset

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/syntax"
	"github.com/traitlens/traitlens/server/internal/project"
)

// Work is what a submission holds.
type Work struct {
	// Files are in path order, and in memory. Their paths start within the submission, and name no student.
	Files []project.File
	Bytes int64 // of Java that were read; at most MaxJavaBytes
	// Strays counts the other files, by reason. Hidden files are not counted.
	Strays map[string]int
	// Problems are what the instructor should hear of, as code may be missing for it.
	Problems []Problem
}

// Problem is a file that was left out, or with no File the whole submission.
type Problem struct {
	File   string
	Reason string // names no one
}

func (p Problem) String() string {
	if p.File == "" {
		return p.Reason
	}
	return p.File + ": " + p.Reason
}

const (
	earlierVersion = "another version of files that were sent in too"
	// smallArchiveBytes is how much of a submission's archives may be in memory on every core at once.
	smallArchiveBytes = 8 << 20
)

// Read reads a submission's Java files, from its archives too. Nothing in it can fail the class. Any goroutine may call it.
func (c *Class) Read(ctx context.Context, s Submission) Work {
	r := &reader{class: c, Work: Work{Strays: map[string]int{}}}
	defer func() {
		if r.archiveBytes > smallArchiveBytes {
			c.large.Unlock()
		}
	}()
	files := r.parts(ctx, slices.SortedFunc(slices.Values(s.parts), newestFirst))
	if r.refused != nil {
		return Work{Problems: []Problem{{Reason: r.refused.Error()}}}
	}
	slices.SortFunc(files, project.ByPath)
	r.Files = files
	return r.Work
}

// reader reads one submission within the limits.
type reader struct {
	class *Class
	Work
	entries, javaFiles int
	archiveBytes       int64
	refused            error // set once a limit is passed
}

func (r *reader) parts(ctx context.Context, parts []part) []project.File {
	var all gathered
	download, loose := r.class.level.Folder, new(project.Tree)
	for _, p := range parts {
		if !p.isFolder {
			r.addLoose(loose, p)
			continue
		}
		files, err := r.folder(ctx, download.Sub(p.entry), 0, gathered{})
		r.note("", err)
		r.add(&all, p, files)
	}
	files, err := r.folder(ctx, project.Folder{FS: loose, Path: download.PathOf(withoutKind(parts[0].entry))}, 0, all)
	r.note("", err)
	return files
}

// addLoose gives a file of a flat download its own name back. They come newest first.
func (r *reader) addLoose(loose *project.Tree, p part) {
	download, name := r.class.level.FS, p.name
	if project.IsJava(name) {
		name = p.stem() + ".java" // no class has a copy number in its name
	}
	if _, err := fs.Stat(loose, name); err == nil {
		r.note(p.name, refusal(earlierVersion))
	} else if info, err := fs.Stat(download, p.entry); err != nil {
		r.note(p.name, err)
	} else {
		loose.Add(name, info.Size(), func() (io.ReadCloser, error) { return download.Open(p.entry) })
	}
}

func (r *reader) note(file string, err error) {
	if err == nil {
		return
	}
	reason, isRefusal := errors.AsType[refusal](err)
	if !isRefusal {
		reason = refusal(project.UnreadableFile(file, err).Skip.Kind)
	}
	r.Problems = append(r.Problems, Problem{file, string(reason)})
	if file != "" {
		r.Strays[string(reason)]++
	}
}

// folder adds the Java files of a folder and of its archives to those in all, with paths that start within it.
func (r *reader) folder(ctx context.Context, folder project.Folder, nesting int, all gathered) ([]project.File, error) {
	folder.FS = metered{folder.FS, r}
	found, err := folder.List(ctx, r.class.Config, 0)
	if err != nil {
		return all.files, err
	}
	if system := downloadWithin(folder, found); system != "" {
		r.refused = refusal("a whole download from " + system + ", which must be named by itself")
	}
	for i := range found.Java {
		if err := load(&found.Java[i], folder); err != nil {
			return all.files, err
		}
	}
	r.add(&all, part{}, found.Java)
	var archives []part
	for _, name := range found.Others {
		// BlueJ hands in a jar with the sources. Beside sources, a jar is a library.
		if kind := archiveKind(name); kind == "" || kind == ".jar" && len(all.files) > 0 {
			r.Strays[strayReason(name, "")]++
		} else {
			archives = append(archives, part{entry: name, name: name})
		}
	}
	for _, p := range slices.SortedFunc(slices.Values(archives), newestFirst) {
		files, err := r.archive(ctx, folder, p.entry, nesting+1)
		r.note(path.Base(p.name), err)
		for i := range files {
			files[i].Path = filepath.Join(p.entry, files[i].Path)
		}
		r.add(&all, p, files)
	}
	r.countPassedOver(folder.FS.(metered).FS, found.PassedOver)
	return all.files, nil
}

// load takes a file into memory, so that its archive need not stay there. It fails for a fault of the archive.
func load(file *project.File, in project.Folder) error {
	file.Path, _ = filepath.Rel(in.Path, file.Path)
	var raw []byte
	var err error
	if file.Skip == nil {
		raw, err = file.Bytes()
	}
	if _, isRefusal := errors.AsType[refusal](err); isRefusal {
		return err
	} else if err != nil {
		file.Skip = project.UnreadableFile(file.Path, errors.Unwrap(err)).Skip // without the path
	}
	file.Load = func() ([]byte, error) { return raw, nil }
	return nil
}

func (r *reader) archive(ctx context.Context, in project.Folder, name string, nesting int) ([]project.File, error) {
	if err := unsupported(name); err != nil {
		return nil, err
	} else if nesting > maxNesting {
		return nil, overLimit("archives more than %d deep", maxNesting)
	}
	file, err := in.FS.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxArchiveBytes-r.archiveBytes {
		return nil, errArchivesTooLarge
	}
	wasSmall := r.archiveBytes <= smallArchiveBytes
	if r.archiveBytes += info.Size(); wasSmall && r.archiveBytes > smallArchiveBytes {
		r.class.large.Lock()
	}
	tree, err := openZipFile(file, maxEntries)
	if err != nil {
		return nil, err
	}
	return r.folder(ctx, project.Folder{FS: tree, Path: in.PathOf(name)}, nesting, gathered{})
}

func (r *reader) countPassedOver(folder fs.FS, names []string) {
	for _, name := range names {
		_ = fs.WalkDir(folder, name, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case project.IsHidden(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case !project.IsHidden(entry.Name()) && !entry.IsDir():
				r.Strays[strayReason(name, "build output or excluded")]++
			}
			return nil
		})
	}
}

// metered counts what a submission lists and reads, and fails from the moment that it passes a limit.
type metered struct {
	fs.FS
	*reader
}

func (m metered) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.FS, name) }

func (m metered) ReadDir(name string) ([]fs.DirEntry, error) {
	if m.refused != nil {
		return nil, m.refused
	}
	entries, err := fs.ReadDir(m.FS, name)
	if m.entries += len(entries); m.entries > maxEntries {
		m.refused = tooManyEntries(maxEntries)
		return nil, m.refused
	}
	return entries, err
}

func (m metered) Open(name string) (fs.File, error) {
	if info, err := m.Stat(name); err == nil && project.IsJava(name) {
		if info.Size() > analysis.MaxBytes {
			return nil, &analysis.Skip{Kind: analysis.OverLimit, Detail: syntax.ErrTooLarge.Error()}
		}
		if m.Bytes += info.Size(); m.Bytes > MaxJavaBytes {
			m.refused = overLimit("more than %d MiB of Java", MaxJavaBytes>>20)
		}
		if m.javaFiles++; m.javaFiles > maxJavaFiles {
			m.refused = overLimit("more than %d Java files", maxJavaFiles)
		}
	}
	if m.refused != nil {
		return nil, m.refused
	}
	return m.FS.Open(name)
}

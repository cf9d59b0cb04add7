package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// standardInput is the path that stands for it.
const standardInput = "-"

// inputFlags are the flags of every command that profiles code.
type inputFlags struct{ starter, model string }

func (f *inputFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.starter, "starter", "", "leave out the code that was handed out in `DIR`")
	_ = cmd.MarkFlagDirname("starter")
	addModelFlag(cmd, &f.model)
}

func addModelFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "model", "", "use the model in `FILE`, from traitlens train")
	_ = cmd.MarkFlagFilename("model", "json")
}

func (f *inputFlags) finder() (finder project.Finder, err error) {
	if f.starter != "" {
		if finder.Starter, err = project.LoadStarter(f.starter); err != nil {
			return finder, fmt.Errorf("--starter %w", err)
		}
	}
	return finder, nil
}

// input is the files that a command was given, and how to profile them.
type input struct {
	files    []project.File
	profiler profile.Profiler
}

// open finds the Java files in paths. Traits are off if the settings of any of them say so.
func (f *inputFlags) open(cmd *cobra.Command, paths ...string) (*input, error) {
	finder, err := f.finder()
	if err != nil {
		return nil, err
	}
	onDisk := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == standardInput })
	in := &input{}
	if in.files, err = finder.Find(cmd.Context(), onDisk...); err != nil {
		return nil, err
	}
	if len(onDisk) < len(paths) {
		piped, err := finder.Stream(standardInput, cmd.InOrStdin())
		if err != nil {
			return nil, err
		}
		at, _ := slices.BinarySearchFunc(in.files, piped, project.ByPath)
		in.files = slices.Insert(in.files, at, piped)
	}
	if len(in.files) == 0 {
		return nil, fmt.Errorf("no Java files to measure in %s", strings.Join(paths, ", "))
	}
	in.profiler.NoTraits = slices.ContainsFunc(in.files, func(file project.File) bool { return file.Config.NoTraits })
	in.profiler.Model, err = project.LoadExplainableModel(f.model)
	return in, err
}

// tuneForManyFiles sets up the runtime for parsing on all cores, until undo is called.
func tuneForManyFiles() (undo func()) {
	// Memory that is held and never touched spaces out collections while the heap is small,
	// and unlike a higher GOGC it does not multiply a large one.
	slack := make([]byte, 12<<20)
	// With no processor idle, the scheduler takes one away from each call into the parser, and then moves the worker.
	processors := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	return func() {
		runtime.GOMAXPROCS(processors)
		runtime.KeepAlive(slack)
	}
}

// measureEach measures files on all cores with a progress bar, and gives use what work makes of each, in path order.
func measureEach[T any](cmd *cobra.Command, label string, files []project.File, work func(project.File, *analysis.Result) T, use func(T) error) error {
	bar := newProgress(cmd, label, len(files))
	defer bar.Close()
	if len(files) > 100 {
		defer tuneForManyFiles()()
	}
	done := 0
	return project.InOrder(cmd.Context(), files,
		func(file project.File) T { return work(file, file.Measure()) },
		func(result T) error {
			done++
			bar.Set(done)
			return use(result)
		})
}

// project gives the profile of all the files together.
func (in *input) project(cmd *cobra.Command) (*profile.Profile, error) {
	return in.survey(cmd, func(project.File, *analysis.Result, profile.Member) {})
}

// review is project with each file's findings. They are taken in path order, as a copy is one of earlier code.
func (in *input) review(cmd *cobra.Command) (review *profile.Review, err error) {
	review, originals := &profile.Review{}, analysis.NewOriginals()
	review.Project, err = in.survey(cmd, func(file project.File, result *analysis.Result, member profile.Member) {
		originals.Add(analysis.ProjectFile{Path: file.Path, Summary: result.Summary})
		findings := profile.Findings(result, analysis.FindingOptions{Disabled: file.Config.Disable, Originals: originals, Path: file.Path})
		review.Files = append(review.Files, profile.ReviewedFile{Member: member, Findings: findings, Broken: result.Broken})
	})
	return review, err
}

// survey shows each file to look in path order, and keeps no text.
func (in *input) survey(cmd *cobra.Command, look func(project.File, *analysis.Result, profile.Member)) (*profile.Profile, error) {
	type measured struct {
		result *analysis.Result
		member profile.Member
	}
	var members []profile.Member
	err := measureEach(cmd, "Measuring", in.files,
		func(file project.File, result *analysis.Result) measured {
			return measured{result, in.profiler.Keep(file.Path, result)}
		},
		func(m measured) error {
			look(in.files[len(members)], m.result, m.member)
			members = append(members, m.member)
			return nil
		})
	if err != nil {
		return nil, err
	}
	return in.profiler.Project(members), nil
}

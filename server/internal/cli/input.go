package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/server/internal/corpus"
	"github.com/traitlens/traitlens/server/internal/profile"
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

func (f *inputFlags) finder() (finder corpus.Finder, err error) {
	if f.starter != "" {
		if finder.Starter, err = corpus.LoadStarter(f.starter); err != nil {
			return finder, fmt.Errorf("--starter %w", err)
		}
	}
	return finder, nil
}

// input is the files that a command was given, and how to profile them.
type input struct {
	files    []corpus.File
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
		at, _ := slices.BinarySearchFunc(in.files, piped, corpus.ByPath)
		in.files = slices.Insert(in.files, at, piped)
	}
	if len(in.files) == 0 {
		return nil, fmt.Errorf("no Java files to measure in %s", strings.Join(paths, ", "))
	}
	in.profiler.NoTraits = slices.ContainsFunc(in.files, func(file corpus.File) bool { return file.Config.NoTraits })
	in.profiler.Model, err = corpus.LoadExplainableModel(f.model)
	return in, err
}

// collectorSlack is memory that is held and never touched. It spaces out collections while the heap is small,
// and unlike a higher GOGC it does not multiply a large one.
const collectorSlack = 12 << 20

// measureEach measures files on all cores with a progress bar, and gives use what work makes of each, in path order.
func measureEach[T any](cmd *cobra.Command, label string, files []corpus.File, work func(corpus.File, *analysis.Result) T, use func(T) error) error {
	bar := newProgress(cmd, label, len(files))
	defer bar.Close()
	if len(files) > 100 {
		defer runtime.KeepAlive(make([]byte, collectorSlack))
	}
	done := 0
	return corpus.InOrder(cmd.Context(), files,
		func(file corpus.File) T { return work(file, file.Measure()) },
		func(result T) error {
			done++
			bar.Set(done)
			return use(result)
		})
}

// project gives the profile of all the files together.
func (in *input) project(cmd *cobra.Command) (*profile.Profile, error) {
	review, err := in.survey(cmd, func(corpus.File, *analysis.Result) []profile.Finding { return nil })
	if err != nil {
		return nil, err
	}
	return review.Project, nil
}

// review is project with each file's findings. No file's text is kept, so those that
// turn out to hold a copy from another file are read a second time.
func (in *input) review(cmd *cobra.Command) (*profile.Review, error) {
	var project *analysis.Project
	findings := func(file corpus.File, result *analysis.Result) []profile.Finding {
		return profile.Findings(result, analysis.FindingOptions{Disabled: file.Config.Disable, Project: project, Path: file.Path})
	}
	review, err := in.survey(cmd, findings)
	if err != nil {
		return nil, err
	}
	project = review.Project.Project
	var again []corpus.File
	var places []int
	for i, file := range in.files {
		if project.HasCopies(file.Path) && !slices.Contains(file.Config.Disable, feature.DuplicationRule.ID) {
			again, places = append(again, file), append(places, i)
		}
	}
	return review, measureEach(cmd, "Finding copies", again, findings, func(found []profile.Finding) error {
		review.Files[places[0]].Findings, places = found, places[1:]
		return nil
	})
}

func (in *input) survey(cmd *cobra.Command, findings func(corpus.File, *analysis.Result) []profile.Finding) (*profile.Review, error) {
	review := &profile.Review{}
	var members []profile.Member
	err := measureEach(cmd, "Measuring", in.files,
		func(file corpus.File, result *analysis.Result) profile.ReviewedFile {
			return profile.ReviewedFile{Member: in.profiler.Keep(file.Path, result), Findings: findings(file, result), Broken: result.Broken && result.Skipped == nil}
		},
		func(file profile.ReviewedFile) error {
			review.Files, members = append(review.Files, file), append(members, file.Member)
			return nil
		})
	if err != nil {
		return nil, err
	}
	review.Project = in.profiler.Project(members)
	return review, nil
}

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

// standardInput is the path that stands for it.
const standardInput = "-"

var errNoJavaFiles = errors.New("no Java files to measure")

// inputFlags are the flags of every command that profiles code.
type inputFlags struct {
	rankFlags
	starter     string
	starterCode *project.Starter // read by the first call of finder
}

func (f *inputFlags) add(cmd *cobra.Command) {
	f.addStarter(cmd)
	f.rankFlags.add(cmd)
}

func (f *inputFlags) addStarter(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.starter, "starter", "", "leave out the code that was handed out in `DIR`")
	_ = cmd.MarkFlagDirname("starter")
}

func (f *inputFlags) finder() (finder project.Finder, err error) {
	if f.starter != "" && f.starterCode == nil {
		if f.starterCode, err = project.LoadStarter(f.starter); err != nil {
			return finder, fmt.Errorf("--starter %w", err)
		}
	}
	return project.Finder{Starter: f.starterCode}, nil
}

// open finds the Java files in paths, and the profiler that their settings ask for.
func (f *inputFlags) open(cmd *cobra.Command, paths ...string) (in profile.Batch, err error) {
	if in, err = f.find(cmd, paths...); err == nil {
		in.Profiler, err = f.profiler(configsOf(in.Files)...)
	}
	return in, err
}

// find is open without the profiler.
func (f *inputFlags) find(cmd *cobra.Command, paths ...string) (in profile.Batch, err error) {
	finder, err := f.finder()
	if err != nil {
		return in, err
	}
	onDisk := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == standardInput })
	if in.Files, err = finder.Find(cmd.Context(), onDisk...); err != nil {
		return in, err
	}
	if len(onDisk) < len(paths) {
		piped, err := finder.Stream(standardInput, cmd.InOrStdin())
		if err != nil {
			return in, err
		}
		at, _ := slices.BinarySearchFunc(in.Files, piped, project.ByPath)
		in.Files = slices.Insert(in.Files, at, piped)
	}
	if len(in.Files) == 0 {
		return in, fmt.Errorf("%w in %s", errNoJavaFiles, strings.Join(paths, ", "))
	}
	in.Paths, in.Progress = paths, showProgress(cmd, "Measuring")
	return in, nil
}

// warnOfEncoding says why source that is about to be shown has U+FFFD in it, and reports whether it has.
func warnOfEncoding(cmd *cobra.Command, path string, config *project.Config, raw []byte) bool {
	mismatch := config.Encoding.Mismatch(raw)
	if mismatch != nil {
		warn(cmd, path+": some letters show as \uFFFD, because "+mismatch.Detail)
	}
	return mismatch != nil
}

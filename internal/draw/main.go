// Draw prints a seeded random sample of findings, fixes or near misses to read and label. docs/accuracy.md rests on it.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/syntax"
	"github.com/traitlens/traitlens/internal/samples"
)

func main() {
	data := flag.String("data", "../shared/data", "the folder of the data sets")
	from := flag.String("from", "students", "students, classroom-more, or a folder of the JDK's sources")
	size := flag.Int("n", 50, "the size of the sample")
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	starter := flag.String("starter", "", "a folder of handed-out code, within the data sets")
	saying := flag.String("saying", "", "draw only from the places whose message has this text")
	flag.Parse()
	log.SetFlags(0)
	collect := collectorOf(flag.Arg(0))
	if collect == nil || flag.NArg() > 1 || *size < 0 {
		log.Fatal("usage: draw [flags] RULE | fix:RULE | hit:indentation | near:commented-code | near:indentation | near:duplication")
	}
	programs, err := programsIn(*data, *from)
	if err != nil {
		log.Fatal(err)
	}
	measure, err := measurer(*data, *starter)
	if err != nil {
		log.Fatal(err)
	}
	var all []specimen
	seen := map[string]bool{}
	for _, files := range programs {
		subjects, err := measureAll(files, measure)
		if err != nil {
			log.Fatal(err)
		}
		for _, s := range subjects {
			for _, one := range collect(s) {
				if strings.Contains(one.says, *saying) && !seen[one.code] { // resubmissions and starter code repeat a place
					seen[one.code], all = true, append(all, one)
				}
			}
		}
	}
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for i, one := range all[:min(len(all), *size)] {
		fmt.Printf("#%d %s %s\n%s", i+1, one.where, one.says, one.code)
	}
	fmt.Printf("%d of %d\n", min(len(all), *size), len(all))
}

func collectorOf(name string) func(*subject) []specimen {
	for _, rule := range style.Rules {
		if name == rule.ID || name == "fix:"+rule.ID {
			return func(s *subject) []specimen { return s.findings(rule, name != rule.ID) }
		}
	}
	return map[string]func(*subject) []specimen{
		"hit:indentation":     (*subject).wronglyIndented,
		"near:indentation":    (*subject).oddlyIndented,
		"near:commented-code": (*subject).codeLikeProse,
		"near:duplication":    (*subject).lookalikes,
	}[name]
}

// programsIn groups the files within which copies are looked for.
func programsIn(data, from string) (programs [][]samples.File, err error) {
	if from == "classroom-more" {
		files, err := samples.Folder(os.DirFS(data), from)
		return byProgram(files), err
	}
	if from != "students" {
		javac, err := exec.LookPath("javac")
		if err != nil {
			return nil, err
		}
		files, err := samples.JDK(javac, from)
		return [][]samples.File{files}, err
	}
	corpus, _, corpusErr := samples.PRSOCO(filepath.Join(data, "pr-soco"))
	classroom, classroomErr := samples.Folder(os.DirFS(data), "classroom/submissions")
	plag, plagErr := samples.Folder(os.DirFS(data), "ir-plag")
	if err := cmp.Or(corpusErr, classroomErr, plagErr); err != nil {
		return nil, err
	}
	return byProgram(slices.Concat(corpus, classroom, plag)), nil
}

// byProgram puts a submission's files together, and any other file by itself unless it repeats one.
func byProgram(files []samples.File) (programs [][]samples.File) {
	seen, byName := map[string]bool{}, map[string][]samples.File{}
	for _, s := range files {
		name := s.Name
		if strings.HasPrefix(name, "classroom") {
			name = submission.FindString(name)
		}
		if text := string(bytes.TrimSpace(s.Text)); !seen[text] || name != s.Name {
			seen[text], byName[name] = true, append(byName[name], s)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		programs = append(programs, byName[name])
	}
	return programs
}

var submission = regexp.MustCompile(`^\D*\d+`)

func measurer(data, starter string) (func([]byte) *analysis.Result, error) {
	if starter == "" {
		return analysis.Program, nil
	}
	files, err := samples.Folder(os.DirFS(data), starter)
	var texts [][]byte
	for _, file := range files {
		texts = append(texts, file.Text)
	}
	options := analysis.Options{Starter: analysis.NewStarter(texts...)}
	return func(text []byte) *analysis.Result { return analysis.File(text, options) }, err
}

func measureAll(files []samples.File, measure func([]byte) *analysis.Result) (subjects []*subject, err error) {
	var summaries []analysis.ProjectFile
	program := map[string]*subject{}
	for _, file := range files {
		r := measure(file.Text)
		if r.Skipped != nil {
			continue
		}
		tree, err := syntax.Parse(r.Text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		program[file.Name] = &subject{Result: r, name: file.Name, tree: tree, program: program}
		subjects = append(subjects, program[file.Name])
		summaries = append(summaries, analysis.ProjectFile{Path: file.Name, Summary: r.Summary})
	}
	project := analysis.NewProject(summaries)
	for _, s := range subjects {
		s.options = analysis.FindingOptions{Project: project, Path: s.name}
	}
	return subjects, nil
}

package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// packExtension makes the .vsix from a folder of its own, so that builds leave nothing in the clone.
func (r *release) packExtension(p platform, program string, programNotices notices, stage string) (string, error) {
	all, err := r.withBundle(programNotices)
	if err != nil {
		return "", err
	}
	err = errors.Join(
		copyInto(stage, r.root, "LICENSE", "CHANGELOG.md"),
		copyInto(stage, r.extension(), "package.json", "README.md", "media", "out/extension.js"),
		copyInto(filepath.Join(stage, "bin"), filepath.Dir(program), p.programName()),
		all.write(stage),
	)
	if err != nil {
		return "", err
	}
	vsix := filepath.Join(r.out, r.name(p)+".vsix")
	_, err = run(stage, nil, "node", r.extension("node_modules", "@vscode", "vsce", "vsce"), "package",
		"--target", p.name, "--no-dependencies", "--allow-missing-repository", "--out", vsix)
	return vsix, err
}

// packArchive keeps the layout of a clone, in which the Neovim plugin finds the program and the docs their samples.
func (r *release) packArchive(p platform, program string, all notices, stage string) (path string, err error) {
	top := filepath.Join(stage, r.name(p))
	err = errors.Join(
		copyInto(top, r.root, "LICENSE", "README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs", "testdata",
			"editors/nvim/plugin", "editors/nvim/lua", "editors/nvim/doc"),
		copyInto(top, filepath.Dir(program), p.programName()),
		all.write(top),
	)
	if err != nil {
		return "", err
	}
	extension, write := ".tar.gz", writeTarGz
	if p.os == "windows" {
		extension, write = ".zip", writeZip
	}
	file, err := os.Create(filepath.Join(r.out, r.name(p)+extension))
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(write(file, os.DirFS(stage)), file.Close())
}

func (r *release) name(p platform) string {
	return fmt.Sprintf("traitlens-%s-%s", r.version, p.name)
}

func writeZip(to io.Writer, files fs.FS) error {
	archive := zip.NewWriter(to)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeTarGz(to io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

// copyInto copies files and folders from one folder to the same paths in another, with their run bits.
func copyInto(to, from string, paths ...string) error {
	for _, path := range paths {
		source, target := filepath.Join(from, path), filepath.Join(to, path)
		info, err := os.Stat(source)
		if err != nil {
			return err
		}
		if info.IsDir() {
			err = os.CopyFS(target, os.DirFS(source))
		} else {
			err = copyFile(target, source, info.Mode())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(target, source string, mode fs.FileMode) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, mode))
}

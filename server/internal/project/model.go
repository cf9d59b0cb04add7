package project

import (
	"fmt"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
)

// LoadModel reads a model file. An empty path gives the embedded model.
func LoadModel(path string) (*model.Model, error) {
	if path == "" {
		return model.Default(), nil
	}
	data, err := readHead(path, model.MaxFileBytes)
	if err != nil {
		return nil, PathError(path, err)
	}
	m, err := model.Load(data, func(id string) bool { return style.Catalogue.Feature(id) != nil })
	return m, PathError(path, err)
}

// LoadExplainableModel is LoadModel for profiles, which must say exactly what moved each estimate.
func LoadExplainableModel(path string) (*model.Model, error) {
	if path == "" {
		return model.AmongStudents(), nil
	}
	m, err := LoadModel(path)
	if err != nil {
		return nil, err
	}
	if err := m.Explainable(); err != nil {
		return nil, fmt.Errorf("%s cannot explain its estimates: %w. It still works in traitlens predict", path, err)
	}
	return m, nil
}

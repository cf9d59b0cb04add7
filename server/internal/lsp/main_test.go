package lsp

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestMain(m *testing.M) {
	styletest.PinRules()
	m.Run()
}

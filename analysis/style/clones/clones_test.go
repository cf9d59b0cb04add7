package clones_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/clones"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, clones.Topic) }

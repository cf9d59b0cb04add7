package names_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/names"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, names.Topic) }

package lines_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/lines"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, lines.Topic) }

package statements_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/statements"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, statements.Topic) }

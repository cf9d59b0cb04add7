package operators_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/operators"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, operators.Topic) }

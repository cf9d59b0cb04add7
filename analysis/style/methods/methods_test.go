package methods_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, methods.Topic) }

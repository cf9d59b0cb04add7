package braces_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/braces"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, braces.Topic) }

package types_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/types"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, types.Topic) }

package alignment_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/alignment"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, alignment.Topic) }

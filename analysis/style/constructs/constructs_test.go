package constructs_test

import (
	"testing"

	"github.com/traitlens/traitlens/analysis/style/constructs"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func TestFixtures(t *testing.T) { styletest.Run(t, constructs.Topic) }

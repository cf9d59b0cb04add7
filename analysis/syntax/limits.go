package syntax

import (
	"errors"
	"fmt"
	"time"

	"github.com/traitlens/traitlens/analysis/source"
)

// The limits lie well above real code, and bound the time and memory of a parse.
const (
	MaxBytes   = 4 << 20
	MaxLines   = 200_000
	MaxTokens  = 500_000 // comments among them
	MaxNesting = 1000    // of brackets
	// MaxAngles bounds a<b<c<…, which the parser resolves in one step of quadratic size that no time limit can stop.
	MaxAngles = 100
	// maxControls bounds the control characters outside strings and comments, where Java allows none.
	maxControls = 100

	// Other broken input takes quadratic time, so the parser runs in timed turns and reads the text in chunks.
	// It is stopped after turnsInChunk turns in one chunk, or when the turns for the text's size are used up.
	// A chunk of real code takes a few milliseconds, so a slow and busy machine stays within the limit too.
	chunkBytes   = 16 << 10
	turn         = 250 * time.Millisecond
	turnsInChunk = 3
	minTurns     = 4
	maxTurns     = 40
	// mostLocalErrors bounds the items that are recovered one by one, as each has turns of its own.
	mostLocalErrors = 4
)

// The limits, as errors.
var (
	ErrTooLarge      = fmt.Errorf("larger than %d MiB", MaxBytes>>20)
	ErrTooManyLines  = fmt.Errorf("more than %d,000 lines", MaxLines/1000)
	ErrTooManyTokens = fmt.Errorf("more than %d,000 tokens", MaxTokens/1000)
	ErrTooDeep       = fmt.Errorf("brackets nested more than %d deep", MaxNesting)
	ErrTooManyAngles = fmt.Errorf("more than %d open < in a row", MaxAngles)
	ErrBinary        = errors.New("it is binary data, and not text")
	ErrTooSlow       = errors.New("it takes too long to parse")
)

// CheckSize checks the limits that cost nothing to check.
func CheckSize(text *source.Text) error {
	if len(text.Bytes()) > MaxBytes {
		return ErrTooLarge
	} else if text.Lines() > MaxLines {
		return ErrTooManyLines
	}
	return nil
}

// checkLimits checks the other limits that need no parse.
func (s *survey) checkLimits() error {
	switch {
	case s.controls > maxControls:
		return ErrBinary
	case s.deepest > MaxNesting:
		return ErrTooDeep
	case s.mostAngles > MaxAngles:
		return ErrTooManyAngles
	case s.tokens > MaxTokens:
		return ErrTooManyTokens
	default:
		return nil
	}
}

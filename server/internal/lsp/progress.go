package lsp

import (
	"context"
	"fmt"
	"time"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/render"
)

// progressBars are those that the client has agreed to show.
type progressBars struct {
	tokens map[string]protocol.String // by the root of their folder
	made   int
}

// Indexing shows a progress bar for each folder.
func (s *server) Indexing(root string, done, total int) {
	if done == 0 && s.client.progress {
		s.bars.made++
		token := protocol.String(fmt.Sprint("traitlens.index.", s.bars.made))
		ctx, cancel := context.WithTimeout(s.ctx, 2*time.Second)
		defer cancel()
		if _, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil); err == nil {
			s.bars.tokens[root] = token
		}
	}
	token, shown := s.bars.tokens[root]
	if !shown {
		return
	}
	percent := new(uint32(100 * done / total))
	var value any = &protocol.WorkDoneProgressReport{Kind: "report", Message: new(render.Plural(done, "file")), Percentage: percent}
	switch done {
	case 0:
		value = &protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Measuring the project's style", Percentage: percent}
	case total:
		value = &protocol.WorkDoneProgressEnd{Kind: "end"}
		delete(s.bars.tokens, root)
	}
	s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encode(value)})
}

package lsp

import (
	"context"
	"fmt"
	"time"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/render"
)

// fewFiles are indexed before a progress bar could be read.
const fewFiles = 20

// progress shows how far indexing has come. A nil one shows nothing.
type progress struct {
	outbox  *outbox
	token   protocol.String
	total   int
	percent uint32
}

// progress starts one, if the client agrees to show it. It must not be called under the lock.
func (s *server) progress(total int) *progress {
	if total < fewFiles || !s.client.progress {
		return nil
	}
	p := &progress{outbox: s.outbox, token: protocol.String(fmt.Sprint("traitlens.index.", s.tokens.Add(1))), total: total}
	ctx, cancel := context.WithTimeout(s.ctx, 2*time.Second)
	defer cancel()
	if _, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: p.token}, nil); err != nil {
		return nil
	}
	p.send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Measuring the project's style", Percentage: new(uint32(0))})
	return p
}

func (p *progress) report(done int) {
	if p == nil {
		return
	}
	if percent := uint32(100 * done / p.total); percent >= p.percent+5 {
		p.percent = percent
		p.send(&protocol.WorkDoneProgressReport{Kind: "report", Message: new(render.Plural(done, "file")), Percentage: &percent})
	}
}

func (p *progress) end() {
	if p != nil {
		p.send(&protocol.WorkDoneProgressEnd{Kind: "end"})
	}
}

func (p *progress) send(value any) {
	p.outbox.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: p.token, Value: encode(value)})
}

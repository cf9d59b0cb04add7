package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render/markdown"
)

type positionParams struct {
	documentParams
	Position protocol.Position `json:"position"`
}

// hover answers null wherever it has nothing to say, which leaves the Java server's hover alone.
func (v *view) hover(params positionParams) (any, error) {
	positions := v.mapper()
	text, place := v.explain(positions.offset(params.Position))
	if text == "" {
		return nil, nil
	}
	kind := protocol.MarkupKindMarkdown
	if v.client.plainHovers {
		kind, text = protocol.MarkupKindPlainText, markdown.PlainText(text)
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: text}, Range: new(positions.rangeOf(place))}, nil
}

func (v *view) rate(method analysis.Declaration) profile.RatedMethod {
	return v.Profiler.Rate(method, v.mapper().text.LineOf(method.NameSpan.Start)+1)
}

func (v *view) explain(offset int) (text string, place source.Span) {
	if v.Result.Skipped != nil {
		return "", place
	}
	for _, d := range v.Result.Declarations {
		switch {
		case !d.NameSpan.Contains(offset):
		case d.IsType:
			return v.profileHover(v.sinceCommit()), d.NameSpan
		default:
			return markdown.MethodHover(v.Profiler, v.rate(d)), d.NameSpan
		}
	}
	if f, place := v.Result.FeatureAt(offset); f != nil {
		return markdown.FeatureHover(v.Profile(), f, v.Moved()), place
	}
	return "", place
}

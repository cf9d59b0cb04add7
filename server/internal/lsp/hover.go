package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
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

func (v *view) explain(offset int) (text string, place source.Span) {
	if v.result.Skipped != nil {
		return "", place
	}
	for _, d := range v.result.Declarations {
		switch {
		case !d.NameSpan.Contains(offset):
		case d.IsType:
			return markdown.ProfileHover(v.profile(), v.moved()), d.NameSpan
		default:
			return markdown.MethodHover(v.profiler.Model, d), d.NameSpan
		}
	}
	if f, place := v.result.FeatureAt(offset); f != nil {
		return markdown.FeatureHover(v.profile(), f, v.moved()), place
	}
	return "", place
}

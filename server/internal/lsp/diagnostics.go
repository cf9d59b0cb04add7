package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
)

// maxDiagnostics is more than anyone reads, and about where editors grow slow.
const maxDiagnostics = 1000

// diagnostics gives the findings, encoded for publishing.
func (v *view) diagnostics() []byte {
	findings, positions := v.findings(), v.mapper()
	diagnostics := make([]protocol.Diagnostic, min(len(findings), maxDiagnostics))
	for i := range diagnostics {
		diagnostics[i] = v.diagnostic(findings[i], positions)
	}
	return encode(&protocol.PublishDiagnosticsParams{URI: uri.URI(v.uri), Version: protocol.NewOptional(v.Version), Diagnostics: diagnostics})
}

func (v *view) diagnostic(finding analysis.Finding, positions *mapper) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    positions.rangeOf(finding.Span),
		Severity: protocol.DiagnosticSeverityInformation,
		Code:     protocol.String(finding.Rule.ID),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(render.Printable(finding.Message)),
	}
	if first := finding.First; first != nil {
		in, start := uri.File(first.Path), protocol.Position{Line: uint32(first.Line - 1)}
		if first.Path == "" {
			in, start = uri.URI(v.uri), positions.position(v.Result.Text.LineStart(first.Line-1))
		}
		location := protocol.Location{URI: in, Range: protocol.Range{Start: start, End: start}}
		diagnostic.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: location, Message: "first occurrence"}}
	}
	return diagnostic
}

// ConfigMistakes marks them in their file. Unlike a message, a mark goes when the mistake does.
func (s *server) ConfigMistakes(path string, mistakes []*project.ConfigError) {
	const pastAnyEnd = 1 << 16 // editors move it back to the line's end
	diagnostics := make([]protocol.Diagnostic, len(mistakes))
	for i, mistake := range mistakes {
		line := lineStart(uint32(mistake.Line - 1))
		line.End.Character = pastAnyEnd
		diagnostics[i] = protocol.Diagnostic{
			Range:    line,
			Severity: protocol.DiagnosticSeverityError,
			Source:   protocol.NewOptional(name),
			Message:  protocol.String(render.Mistake(mistake.Key, mistake.Problem)),
		}
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics})
}

package lsp

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/render"
)

const (
	quickFixKind = protocol.CodeActionKindQuickFix
	fixAllKind   = protocol.CodeActionKindSourceFixAll + "." + name
	restyleKind  = protocol.CodeActionKindRefactorRewrite + "." + name

	// maxQuickFixes keeps the menu short when much of a file is selected.
	maxQuickFixes = 20
)

// change names the edit of an action, and travels as its data until the action is resolved.
// It is a finding's fix with a Rule, a restyle with a Style, and else the fixing of the whole file.
type change struct {
	URI      string `json:"uri"`
	Revision int64  `json:"revision"`
	Rule     string `json:"rule,omitzero"`
	Offset   int    `json:"offset,omitzero"`
	Style    string `json:"style,omitzero"`
}

type actionParams struct {
	rangeParams
	Context struct {
		Only    []protocol.CodeActionKind      `json:"only"`
		Trigger protocol.CodeActionTriggerKind `json:"triggerKind"`
	} `json:"context"`
}

func (p actionParams) wants(kind protocol.CodeActionKind) bool {
	return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, func(only protocol.CodeActionKind) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
	})
}

// asked reports whether someone wants actions of a kind that suits any line. Editors also ask at each move of
// the cursor, and to answer then would light a bulb all over the file.
func (p actionParams) asked(kind protocol.CodeActionKind) bool {
	return p.wants(kind) && (len(p.Context.Only) > 0 || p.Context.Trigger != protocol.CodeActionTriggerKindAutomatic)
}

func (v *view) codeActions(params actionParams) (any, error) {
	actions := []protocol.CodeAction{}
	if !v.editable || v.Result.Skipped != nil {
		return actions, nil
	}
	if params.wants(quickFixKind) {
		actions = v.appendQuickFixes(actions, params.Range)
	}
	fixable := 0
	for _, finding := range v.findings() {
		if finding.Fixable() {
			fixable++
		}
	}
	onFinding := len(actions) > 0
	// Beside a quick fix it is one too, as VS Code keeps source actions out of that menu.
	if all := "Fix " + render.Plural(fixable, "finding") + " in this file"; onFinding && fixable > 1 {
		actions = v.offer(actions, protocol.CodeAction{Title: all, Kind: new(quickFixKind)}, change{})
	} else if fixable > 0 && params.asked(fixAllKind) {
		actions = v.offer(actions, protocol.CodeAction{Title: all, Kind: new(fixAllKind)}, change{})
	}
	// Ten restyles would bury a fix, so beside one they must be asked for by their kind.
	if params.asked(restyleKind) && !v.Result.Broken && (!onFinding || len(params.Context.Only) > 0) {
		actions = v.appendRestyles(actions)
	}
	if !v.client.actionLiterals {
		return v.asCommands(actions), nil
	}
	return actions, nil
}

// asCommands is for a client that takes no literals. The server then asks it to apply the edit of the one chosen.
func (v *view) asCommands(actions []protocol.CodeAction) []protocol.Command {
	commands := []protocol.Command{}
	for _, action := range actions {
		if action.Data == nil {
			action.Command.Title = action.Title
			commands = append(commands, action.Command)
		} else if v.client.appliesEdits {
			commands = append(commands, protocol.Command{Title: action.Title, Command: applyCommand, Arguments: []protocol.LSPAny{action.Data}})
		}
	}
	return commands
}

// appendQuickFixes takes in whole lines, as people ask from anywhere on the line of a finding.
func (v *view) appendQuickFixes(actions []protocol.CodeAction, selected protocol.Range) []protocol.CodeAction {
	positions := v.mapper()
	span, text := positions.span(selected), positions.text
	from, to := text.Line(text.LineOf(span.Start)).Start, text.Line(text.LineOf(span.End)).End
	for _, finding := range v.findings() {
		if finding.Span.Start > to || len(actions) == maxQuickFixes {
			break
		}
		if finding.Span.End >= from && len(v.Result.Fix(finding)) > 0 {
			actions = v.offer(actions, protocol.CodeAction{
				Title:       finding.FixTitle(),
				Kind:        new(quickFixKind),
				Diagnostics: []protocol.Diagnostic{v.diagnostic(finding, positions)},
				IsPreferred: new(!finding.Rule.Deletes),
			}, change{Rule: finding.Rule.ID, Offset: finding.Span.Start})
		}
	}
	return actions
}

func (v *view) appendRestyles(actions []protocol.CodeAction) []protocol.CodeAction {
	for _, restyle := range style.Restyles {
		if slices.ContainsFunc(v.Result.Majorities, func(h measure.Majority) bool {
			return h.Habit.ID == restyle.Habit && h.Variant().Name == restyle.Variant && h.Count == h.Total
		}) {
			continue
		}
		action := protocol.CodeAction{Title: "What if: " + restyle.Title, Kind: new(restyleKind)}
		if v.client.plugin {
			action.Command = protocol.Command{
				Title:     restyle.Title,
				Command:   restyleCommand,
				Arguments: []protocol.LSPAny{encode(v.uri), encode(restyle.Habit), encode(restyle.Variant)},
			}
			actions = append(actions, action)
		} else {
			actions = v.offer(actions, action, change{Style: restyle.Habit + "=" + restyle.Variant})
		}
	}
	return actions
}

// offer adds an action. Its edit waits until it is chosen, if the client allows: that is quicker,
// and a choice from a menu that has gone stale can then be refused.
func (v *view) offer(actions []protocol.CodeAction, action protocol.CodeAction, c change) []protocol.CodeAction {
	if v.client.resolvesEdits || !v.client.actionLiterals {
		c.URI, c.Revision = v.uri, v.Revision
		action.Data = encode(c)
		return append(actions, action)
	}
	edits, err := v.edits(c)
	if err != nil {
		return actions
	}
	action.Edit = v.workspaceEdit(edits...)
	return append(actions, action)
}

func (s *server) resolveAction(action map[string]protocol.LSPAny) (any, error) {
	if action["data"] == nil {
		return action, nil
	}
	return s.withEdit(action["data"], func(edit *protocol.WorkspaceEdit) any {
		action["edit"] = encode(edit)
		return action
	})
}

func (s *server) applyAction(data protocol.LSPAny) (any, error) {
	return s.withEdit(data, func(edit *protocol.WorkspaceEdit) any {
		s.ask(protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
		return nil
	})
}

// withEdit makes the edit of an action that was chosen, and answers with what use makes of it.
func (s *server) withEdit(data protocol.LSPAny, use func(*protocol.WorkspaceEdit) any) (any, error) {
	var c change
	if err := protocol.Unmarshal(data, &c); err != nil {
		return nil, invalidParams(err)
	}
	d := s.documents[c.URI]
	if d == nil || d.buffer.Snapshot().Revision != c.Revision {
		return nil, jsonrpc2.NewError(protocol.CodeContentModified, "The text has changed since this was offered, so it was not applied.")
	}
	v := d.currentView()
	return slow(func() (any, error) {
		edits, err := v.edits(c)
		if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
		}
		return use(v.workspaceEdit(edits...)), nil
	}), nil
}

var errNothingToDo = errors.New("there is nothing to change")

func (v *view) edits(c change) ([]source.Edit, error) {
	if v.Result.Skipped != nil {
		return nil, errNothingToDo
	}
	before := v.Result.Text.Bytes()
	var after []byte
	switch {
	case c.Rule != "":
		for _, finding := range v.findings() {
			if finding.Rule.ID == c.Rule && finding.Span.Start == c.Offset {
				return v.Result.Fix(finding), nil
			}
		}
		return nil, errNothingToDo
	case c.Style != "":
		restyle, err := analysis.ParseRestyle(c.Style)
		if err == nil {
			after, err = analysis.Restyle(before, restyle)
		}
		if err != nil {
			return nil, err
		}
	default:
		after = v.Result.FixAll(v.FindingOptions)
	}
	if bytes.Equal(before, after) {
		return nil, errNothingToDo
	}
	return []source.Edit{source.Difference(before, after)}, nil
}

// workspaceEdit names the version that it is for, so that the editor will not apply it to a later one.
func (v *view) workspaceEdit(edits ...source.Edit) *protocol.WorkspaceEdit {
	positions := v.mapper()
	if v.loneCR {
		edits = aroundLoneCRs(v.Result.Text, edits)
	}
	plain := make([]protocol.TextEdit, len(edits))
	versioned := &protocol.TextDocumentEdit{}
	for i, edit := range edits {
		plain[i] = protocol.TextEdit{Range: positions.rangeOf(edit.Span), NewText: edit.Text}
		versioned.Edits = append(versioned.Edits, &plain[i])
	}
	if !v.client.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{uri.URI(v.uri): plain}}
	}
	versioned.TextDocument.URI, versioned.TextDocument.Version = uri.URI(v.uri), new(v.Version)
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
}

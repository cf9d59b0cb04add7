package syntax

import "github.com/traitlens/traitlens/analysis/source"

// casePatterns leaves a case with one plain pattern: the last, if it has several.
func (w *workarounds) casePatterns() {
	start := w.start
	extras, ok := w.acceptPattern(nil)
	for ok && w.accept(",") {
		extras, ok = w.acceptPattern([]source.Span{w.since(start)})
	}
	if ok {
		w.hide(extras...)
	}
}

func (w *workarounds) instanceofPattern() {
	w.accept("final") // the one modifier that the grammar has
	if extras, ok := w.acceptPattern(nil); ok {
		w.hide(extras...)
	}
}

// acceptPattern passes a pattern (JLS 14.30.1) and reports whether there was one. It adds to extras
// the parts that the grammar lacks: modifiers, and the qualifier of a record's name.
func (w *workarounds) acceptPattern(extras []source.Span) (_ []source.Span, ok bool) {
	if w.accept("_") {
		return extras, true
	}
	start := w.start
	for w.skipAnnotations(); w.accept("final"); {
		w.skipAnnotations()
	}
	if w.start > start {
		extras = append(extras, w.since(start))
	}
	qualifier, ok := w.acceptType()
	switch {
	case !ok:
		return nil, false
	case w.accept("("):
		extras = append(extras, qualifier)
		for more := !w.is(")"); more; more = ok && w.accept(",") {
			extras, ok = w.acceptPattern(extras)
		}
		return extras, ok && w.accept(")")
	case w.is("when"): // the variable's name, since a guard can only follow that
		w.rename(w.span())
	}
	return extras, w.acceptWord()
}

// acceptType passes a type. Its qualifier is all before its last name, such as `Map.` in `Map.Entry<K, V>[]`.
func (c *cursor) acceptType() (qualifier source.Span, ok bool) {
	start := c.start
	for more := true; more; more = c.accept(".") {
		c.skipAnnotations()
		if qualifier = c.since(start); !c.acceptWord() {
			return qualifier, false
		}
		c.skipTypeArguments()
	}
	for c.skipAnnotations(); c.accept("[") && c.accept("]"); {
		c.skipAnnotations()
	}
	return qualifier, true
}

package syntax

// AnnotationName is an annotation's name without its package.
func (n Node) AnnotationName() string { return string(n.First().Next().LastToken().Text()) }

// HasAnnotation reports whether a declaration has an annotation whose name matches.
func (n Node) HasAnnotation(matches func(name string) bool) bool {
	for modifier := range n.Child(Modifiers).Children() {
		if modifier.Kind() == Annotation && matches(modifier.AnnotationName()) {
			return true
		}
	}
	return false
}

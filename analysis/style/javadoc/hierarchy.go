package javadoc

import (
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
)

// knownType is a type whose methods can be looked up.
type knownType struct {
	*declaredType
	methods []uint64            // the signatures that can be overridden
	file    measure.ProjectFile // only in an outline
}

// fileTypes is what one file adds to an outline.
type fileTypes struct {
	types  []knownType // in text order
	keys   []string    // their names in lower case
	words  []string    // as in an outline, and not sorted
	byName map[string]*knownType
}

var typesIn = &measure.PerFile[*fileTypes]{Compute: func(file *measure.Digest) *fileTypes {
	f := &fileTypes{byName: map[string]*knownType{}}
	for m := range membersOf(file) {
		if m.declares != nil {
			f.types = append(f.types, knownType{declaredType: m.declares})
		} else if m.inheritable && m.owner != nil {
			i := len(f.types) - 1
			for f.types[i].declaredType != m.owner {
				i--
			}
			f.types[i].methods = append(f.types[i].methods, m.signature)
		}
	}
	for i, t := range f.types {
		key := strings.ToLower(t.name)
		f.byName[t.name], f.keys = &f.types[i], append(f.keys, key)
		f.words = append(append(f.words, key), nounsOf(t.name)...)
	}
	f.words = slices.Compact(f.words)
	return f
}}

// outline is the types of a project.
type outline struct {
	types map[string][]*knownType // by name in lower case
	first map[string]*knownType   // by name
	words []string                // their names and the words of those, in lower case and sorted: arctic, arcticfox, fox
	habit measure.Evidence        // how many public members are documented
	files int
}

var outlines = &measure.Derived[*outline]{Compute: func(project *measure.Project) *outline {
	files := project.Files
	types := make([]knownType, 0, len(files)+len(files)/4)
	o := &outline{files: len(files), types: make(map[string][]*knownType, len(files)), first: make(map[string]*knownType, len(files))}
	o.words = make([]string, 0, 3*len(files))
	for _, file := range files {
		own := typesIn.Of(file.Digest)
		for i, t := range own.types {
			t.file = file
			types = append(types, t) // so that they are not allocated one by one
			placed := &types[len(types)-1]
			if o.types[own.keys[i]] = append(o.types[own.keys[i]], placed); o.first[t.name] == nil {
				o.first[t.name] = placed
			}
		}
		o.words = append(o.words, own.words...)
	}
	slices.Sort(o.words)
	for _, file := range files {
		habit := habitOf(file.Digest, o)
		o.habit.Count, o.habit.Total = o.habit.Count+habit.Count, o.habit.Total+habit.Total
	}
	return o
}}

// named gives the types whose name is a word in lower case. A nil outline has none.
func (o *outline) named(word string) []*knownType {
	if o == nil {
		return nil
	}
	return o.types[word]
}

// hasNameLike reports whether a word of a type's name starts with another, as a playful or a misspelt name does.
func (o *outline) hasNameLike(word string) bool {
	i, _ := slices.BinarySearch(o.words, word)
	return i < len(o.words) && strings.HasPrefix(o.words[i], word)
}

// outlineOf gives nil without a project.
func outlineOf(project *measure.Project) *outline {
	if project == nil {
		return nil
	}
	return outlines.In(project)
}

// hierarchy looks up supertypes by their simple names: in a file, then in its project, then in the JDK.
type hierarchy struct {
	file    *measure.Digest
	project *outline // can be nil

	of        *declaredType // the latest type that was asked about, with its answer
	ancestors []*knownType
	complete  bool
}

func (h *hierarchy) find(name string) *knownType {
	if t := typesIn.Of(h.file).byName[name]; t != nil {
		return t
	}
	if h.project != nil && h.project.first[name] != nil {
		return h.project.first[name]
	}
	return jdkTypes()[name]
}

// ancestorsOf gives the supertypes that are known, at any distance, and whether that is all. The list is valid until the next call.
func (h *hierarchy) ancestorsOf(t *declaredType) (ancestors []*knownType, complete bool) {
	if t == h.of {
		return h.ancestors, h.complete
	}
	h.of, h.ancestors, h.complete = t, h.ancestors[:0], true
	for next, names := 0, t.supertypes; ; next++ {
		for _, name := range names {
			if found := h.find(name); found == nil || found.declaredType == t {
				h.complete = false
			} else if !slices.Contains(h.ancestors, found) {
				h.ancestors = append(h.ancestors, found)
			}
		}
		if next == len(h.ancestors) {
			return h.ancestors, h.complete
		}
		names = h.ancestors[next].supertypes
	}
}

// overrides reports whether a supertype other than Object has a method. A no is sure only if all supertypes are known.
func (h *hierarchy) overrides(owner *declaredType, method uint64) (yes, sure bool) {
	if owner == nil {
		return false, true
	}
	ancestors, complete := h.ancestorsOf(owner)
	return slices.ContainsFunc(ancestors, func(t *knownType) bool { return slices.Contains(t.methods, method) }), complete
}

// The JDK's types that programs often extend, and the methods that they then override, each with its number of parameters.
const jdkMethods = `Object toString0 equals1 hashCode0 clone0 finalize0
Record,Serializable,Cloneable
Comparable compareTo1
Comparator compare2
Runnable,Thread,TimerTask run0
Callable call0
AutoCloseable,Closeable close0
Iterable iterator0 forEach1 spliterator0
Iterator hasNext0 next0 remove0 forEachRemaining1
Throwable,Error,Exception,RuntimeException getMessage0 getLocalizedMessage0 getCause0 fillInStackTrace0
ActionListener,AbstractAction actionPerformed1
ChangeListener stateChanged1
ItemListener itemStateChanged1
KeyListener,KeyAdapter keyPressed1 keyReleased1 keyTyped1
MouseListener,MouseMotionListener,MouseAdapter mouseClicked1 mousePressed1 mouseReleased1 mouseEntered1 mouseExited1 mouseDragged1 mouseMoved1 mouseWheelMoved1
JFrame,JDialog,JPanel,JComponent,Canvas paint1 paintComponent1 update1 repaint0 dispose0 setVisible1 getPreferredSize0 getMinimumSize0 getMaximumSize0
Application init0 start1 stop0`

var jdkTypes = sync.OnceValue(func() map[string]*knownType {
	types := map[string]*knownType{}
	for line := range strings.Lines(jdkMethods) {
		fields := strings.Fields(line)
		var methods []uint64
		for _, method := range fields[1:] {
			last := len(method) - 1
			methods = append(methods, signature(xxhash.Sum64String(method[:last]), int(method[last]-'0')))
		}
		for name := range strings.SplitSeq(fields[0], ",") {
			types[name] = &knownType{declaredType: &declaredType{name: name}, methods: methods}
		}
	}
	return types
})
